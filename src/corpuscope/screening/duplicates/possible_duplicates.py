"""Pairs of records that were not merged, but that a person should look at."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import pandas as pd
from rapidfuzz import fuzz

from corpuscope.screening.duplicates.fingerprint import Fingerprint, fingerprint
from corpuscope.screening.duplicates.matching import DISTINCTIVE_TITLE
from corpuscope.screening.duplicates.wording import differences, other_abstracts, other_trials
from corpuscope.screening.records.collection import BACKGROUND, CANDIDATE, Collection, Entry

# A DOI or a title that more records share is a supplement's or a column's. A first author may have more.
CROWD, PROLIFIC = 4, 40
_PREPRINT = re.compile(r"rxiv|ssrn|research ?square|preprint|10\.1101/(20\d\d\.|\d{6})|10\.21203/|10\.48550/", re.I)
COLUMNS = ["id", "other_id", "reason", "title", "other_title", "citation", "other_citation", "key", "other_key"]


def possible_duplicates(collection: Collection) -> pd.DataFrame:
    """The first of each pair is on the list. The other is on it too, or in the history."""
    kept = sorted((e for e in collection.entries if e.status == "kept" and e.role != BACKGROUND), key=lambda e: e.key)
    prints = [fingerprint(entry.record) if entry.filled else entry.fingerprint for entry in kept]
    ruled = {frozenset((one.duplicate_of or one).id for one in pair) for pair in collection.apart}
    rows = []
    for positions in sorted(set(_pairs(kept, prints))):
        first, second = sorted(positions, key=lambda position: (kept[position].role != CANDIDATE, kept[position].id))
        one, other = kept[first], kept[second]
        if (reason := _reason(one, other, prints[first], prints[second])) and {one.id, other.id} not in ruled:
            rows.append(pair_row(one, other, reason))
    return pd.DataFrame(sorted(rows), columns=COLUMNS, dtype="str")


def rulings_table(collection: Collection, possible: pd.DataFrame) -> pd.DataFrame:
    """What people can rule on: the possible duplicates, their rulings so far, and the merges of candidates."""
    ruled = {"yes": collection.together, "no": collection.apart}
    rows = [("", *row) for row in possible.itertuples(index=False)]
    rows += sorted((word, *pair_row(*pair, "your ruling")) for word, pairs in ruled.items() for pair in pairs)
    forced = {entry.id for entry in collection.entries if entry.forced}
    rows += sorted(
        ("", *pair_row(entry, entry.duplicate_of, f"merged: {entry.reason}"))
        for entry in collection.entries
        if entry.duplicate_of and entry.role == CANDIDATE and entry.id not in forced
    )
    return pd.DataFrame(rows, columns=["same", *COLUMNS], dtype="str")


def pair_row(one: Entry, other: Entry, reason: str) -> tuple[str, ...]:
    titles, citations = (one.record.title, other.record.title), (_citation(one), _citation(other))
    return one.id, other.id, reason, *titles, *citations, one.key, other.key


def _citation(entry: Entry) -> str:
    record = entry.record
    place = ":".join(filter(None, [record.volume, record.pages]))
    parts = [record.authors.partition(";")[0], record.year, record.journal, place, record.doi, f"in {entry.file}"]
    return ", ".join(filter(None, parts))


def _pairs(entries: Sequence[Entry], prints: Sequence[Fingerprint]) -> Iterator[tuple[int, int]]:
    blocks = defaultdict(list)
    for position, mark in enumerate(prints):
        # One word may lie in both ends of a short title. A Chinese character says as much as several letters.
        edge = 8 if mark.title[-1:] >= "\u3040" else 30 if len(mark.title) >= 80 else 15
        keys = {"doi": mark.doi, "pmid": mark.pmid, "start": mark.title[:30], "end": mark.title[-30:]}
        keys |= {"first words": mark.title[:edge], "last words": mark.title[-edge:]}
        keys |= {"title": mark.title, "abstract": mark.abstract[:80], "author": "".join(mark.surnames[:1])}
        for key in keys.items():
            if key[1]:
                blocks[key].append(position)
    for (kind, _), block in blocks.items():
        if 1 < len(block) <= (PROLIFIC if kind == "author" else CROWD):
            listed = [position for position in block if entries[position].role == CANDIDATE]
            yield from ((min(a, b), max(a, b)) for a in listed for b in block if a != b)
        elif kind == "title" and len(block) > 1:  # a sponsor's series of trials
            series = [position for position in block if prints[position].wording.registrations]
            series.sort(key=lambda position: entries[position].role != CANDIDATE)
            yield from ((min(a, b), max(a, b)) for a, b in pairwise(series) if entries[a].role == CANDIDATE)


def _reason(one: Entry, other: Entry, a: Fingerprint, b: Fingerprint) -> str:
    same_title = bool(a.title) and a.title == b.title
    for name, ours, theirs in (("DOI", a.doi, b.doi), ("PubMed id", a.pmid, b.pmid)):
        if ours and ours == theirs:
            return f"one {name}" + ("" if same_title else " under two titles")
    if same_title and other_trials(a.wording, b.wording):
        return "one title under two registry numbers"
    shared_author = bool(set(a.surnames[:3]) & set(b.surnames[:3]))
    if a.surnames and b.surnames and not shared_author and not (same_title and len(a.title) >= 2 * DISTINCTIVE_TITLE):
        return ""
    preprints = [bool(_PREPRINT.search(f"{entry.record.journal} {entry.record.doi}")) for entry in (one, other)]
    titles = fuzz.ratio(a.title, b.title) if min(len(a.title), len(b.title)) >= DISTINCTIVE_TITLE else 0
    abstracts = (
        fuzz.ratio(a.abstract, b.abstract, score_cutoff=70) if min(len(a.abstract), len(b.abstract)) > 100 else 0
    )
    if sum(preprints) == 1 and (titles >= 75 or abstracts >= 70):
        return "a preprint and its article"
    if titles >= 90 and a.notice != b.notice:
        return "an article and a notice about it"
    if fuzz.ratio(a.title, b.title) >= 80 and a.part == b.part and _a_word_apart(a, b):
        return "titles that differ in a word"
    if same_title and abstracts >= 90 and a.page == b.page and other_abstracts(a.wording, b.wording):
        return "one title, and abstracts that differ in a word"
    if titles == 100:
        return "the same title in another place or year, as of a reprint or a conference abstract"
    if abstracts >= 90:
        return "nearly the same abstract"
    return "nearly the same title" if titles >= 93 and a.part == b.part else ""


def _a_word_apart(a: Fingerprint, b: Fingerprint) -> bool:
    found = differences(a.wording.title, b.wording.title)
    return len(found) == 1 and found[0].size <= 2
