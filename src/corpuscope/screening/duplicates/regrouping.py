"""Apply people's rulings to the groups of duplicates.

Ids change as files are added, so a ruling names its records by a key that follows from their content.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from typing import TYPE_CHECKING

from corpuscope.core.errors import InputError, quoted
from corpuscope.core.files.spreadsheet_text import comparable
from corpuscope.screening.duplicates.fingerprint import fingerprint
from corpuscope.screening.duplicates.groups import group_prints
from corpuscope.screening.duplicates.matching import match
from corpuscope.screening.duplicates.merges import Ruling
from corpuscope.screening.records.model import PARTS

if TYPE_CHECKING:
    from corpuscope.screening.records.collection import Collection, Entry

FORCED, RECOGNISED = "merged by you", "the same record as in the history"
COPIES, DISTINCT = "copy_keys", "distinct_keys"  # columns of next_history.csv

Pair = tuple["Entry", "Entry"]
Group = list[tuple["Entry", str]]  # with the reason for each one's match


def content_key(parts: Mapping[str, str]) -> str:
    """The letter keeps spreadsheets from seeing a number."""
    return "k" + sha256("\n".join(comparable(parts[name]) for name in PARTS).encode()).hexdigest()[:16]


def listed_keys(entry: "Entry", column: str) -> list[str]:
    return [key for name, value in entry.record.fields if name == column for key in value.split()]


def ruled_pairs(rulings: Sequence[Ruling], entries: Sequence["Entry"]) -> tuple[list[Pair], list[Pair], list[str]]:
    """The pairs to merge, those to keep apart, and notes. Of two rulings on one pair, the later counts."""
    by_id, by_key = {entry.id: entry for entry in entries}, defaultdict(list)
    for entry in entries:
        by_key[entry.key].append(entry)

    def find(id: str, key: str, title: str, taken: "Entry | None" = None) -> "Entry | None":
        if not key:
            return by_id.get(id)
        alike = [entry for entry in by_key[key] if entry is not taken]
        if not alike and title and id in by_id and by_id[id] is not taken:
            # The key changes when a later release reads more of the same record.
            return by_id[id] if comparable(by_id[id].record.title) == comparable(title) else None
        return next((entry for entry in alike if entry.id == id), alike[0] if alike else None)

    ruled: dict[frozenset[str], tuple[Pair, bool]] = {}
    absent = []
    for ruling in rulings:
        one = find(ruling.ids[0], ruling.keys[0], ruling.titles[0])
        other = find(ruling.ids[1], ruling.keys[1], ruling.titles[1], one)
        if one and other:
            ruled[frozenset((one.id, other.id))] = (one, other), ruling.same
        elif all(ruling.keys):
            absent.append(ruling.where)
        else:
            raise InputError(f"{ruling.where}: no record has the id {quoted(ruling.ids[bool(one)])}. Correct it.")
    notes = [f"Rulings on records that are not in these files: {len(absent):,} (first: {absent[0]})."] if absent else []
    return [pair for pair, same in ruled.values() if same], [pair for pair, same in ruled.values() if not same], notes


def inherited(past: Sequence["Entry"], entries: Sequence["Entry"], column: str) -> Iterator[Pair]:
    """The pairs that the history's column of keys names, each with the past record first."""
    named = [(entry, key) for entry in past for key in listed_keys(entry, column)]
    by_key = defaultdict(list)
    for entry in entries if named else ():
        for key in {entry.key, *listed_keys(entry, COPIES)}:
            by_key[key].append(entry)
    return ((entry, other) for entry, key in named for other in by_key[key] if other is not entry)


def duplicate_groups(collection: "Collection", entries: Sequence["Entry"]) -> Iterator[Group]:
    """Those that the matching finds, split wherever someone has ruled that two records differ."""
    apart = defaultdict(list)
    for one, other in (*collection.apart, *inherited(entries, entries, DISTINCT)):
        apart[one.id].append(other)
    for found in group_prints([entry.fingerprint for entry in entries]):
        yield from _split([(entries[position], reason) for position, reason in found], apart)


def _split(group: Group, apart: Mapping[str, Sequence["Entry"]]) -> list[Group]:
    """`apart` gives, by id, the records that one must not share a group with. The others follow their likeness."""
    members = {entry.id for entry, _ in group}
    pair = next(((one, other) for one, _ in group for other in apart.get(one.id, ()) if other.id in members), None)
    if not pair:
        return [group] if len(group) > 1 else []
    one, other = pair

    def follows_one(entry: "Entry") -> bool:
        if entry is one or entry is other:
            return entry is one
        if (entry.key == one.key) != (entry.key == other.key):
            return entry.key == one.key
        like = [match(fingerprint(entry.record), fingerprint(side.record)) for side in pair]
        return bool(like[0] and not like[1])

    sides = [[member for member in group if follows_one(member[0]) == side] for side in (True, False)]
    return [part for side in sides for part in _split(side, apart)]
