"""Decide which record of each duplicate group stays, and check that the history can teach anything."""

from collections.abc import Sequence

import pandas as pd

from corpuscope.core.errors import InputError, quoted
from corpuscope.core.spelling import natural_key
from corpuscope.screening.duplicates.fingerprint import fingerprint
from corpuscope.screening.duplicates.merges import Ruling
from corpuscope.screening.duplicates.regrouping import (
    COPIES,
    FORCED,
    RECOGNISED,
    duplicate_groups,
    inherited,
    ruled_pairs,
)
from corpuscope.screening.duplicates.retractions import NOTICE, flag_papers, kind_of
from corpuscope.screening.records.collection import (
    BACKGROUND,
    CANDIDATE,
    HISTORY,
    MIN_PER_CLASS,
    QUESTION,
    UNREAD,
    Collection,
    Entry,
)
from corpuscope.screening.records.model import PARTS

_PRECEDENCE = {HISTORY: 0, CANDIDATE: 1, BACKGROUND: 2}  # nobody has screened a background record


def remove_duplicates(collection: Collection, conflicts: str, rulings: Sequence[Ruling] = ()) -> None:
    disputed = []
    # An unread record hides no candidate.
    entries = [entry for entry in collection.entries if entry.status != UNREAD and entry.role != QUESTION]
    for entry in entries:
        entry.retracted = kind_of(entry.record)
    notices, papers = ([e for e in entries if (e.retracted == NOTICE) == side] for side in (True, False))
    collection.together, collection.apart, notes = ruled_pairs(rulings, entries)
    collection.notes += notes
    for found in (*duplicate_groups(collection, papers), *duplicate_groups(collection, notices)):
        group = [entry for entry, _ in found]
        keeper = min(group, key=_preference)
        for entry, reason in found:
            if entry is keeper:
                continue
            _remove(entry, keeper, reason)
            if entry.role == keeper.role and keeper.included and entry.included is False:
                disputed.append(entry)
        if conflicts == "stop":
            _refuse_contradiction(group)
    _merge_as_ruled(collection, entries)
    flag_papers(entries)
    _fill_gaps(entries)
    if disputed:
        collection.notes.append(
            f"{len(disputed):,} excluded records match an included one and count as included "
            f"(first: {disputed[0].where}); see duplicates.csv."
        )
    _refuse_empty_replay(collection)


def _fill_gaps(entries: list[Entry]) -> None:
    """A candidate gives a past record only its identifiers, so that a search cannot change what the ranker learns."""
    for copy in sorted((entry for entry in entries if entry.duplicate_of), key=_preference):
        keeper = _keeper(copy)
        _ = keeper.key  # it stays that of the record as its file has it
        for part in PARTS if copy.role == keeper.role else ("doi", "pmid"):
            if getattr(copy.record, part) and not getattr(keeper.record, part):
                setattr(keeper.record, part, getattr(copy.record, part))
                keeper.filled += f" {part}"


def _remove(entry: Entry, keeper: Entry, reason: str) -> None:
    screened = entry.role == CANDIDATE and keeper.role == HISTORY
    entry.status, entry.duplicate_of, entry.reason = "already screened" if screened else "duplicate", keeper, reason


def _merge_as_ruled(collection: Collection, entries: list[Entry]) -> None:
    past, new = ([entry for entry in entries if (entry.role == HISTORY) == side] for side in (True, False))
    apart = {frozenset((one.id, other.id)) for one, other in collection.apart}
    again = [(one, other) for one, other in inherited(past, new, COPIES) if {one.id, other.id} not in apart]
    for reason, pairs in ((RECOGNISED, again), (FORCED, collection.together)):
        for pair in pairs:
            keeper, loser = sorted(map(_keeper, pair), key=_preference)
            if keeper is not loser and (reason == FORCED or loser.role != HISTORY):
                _remove(loser, keeper, reason)
                loser.forced = reason == FORCED
    for entry in entries:
        if entry.duplicate_of:
            _remove(entry, _keeper(entry), entry.reason)
    for one, other in collection.apart:
        if _keeper(one) is _keeper(other):
            raise InputError(
                f"{one.where} is ruled to differ from {quoted(other.id)}, but other merges join the two. "
                "Change one of those answers."
            )


def _keeper(entry: Entry) -> Entry:
    return _keeper(entry.duplicate_of) if entry.duplicate_of else entry


def _preference(entry: Entry) -> tuple[object, ...]:
    """History first, then an inclusion, then the fullest record."""
    record = entry.record
    return (
        _PRECEDENCE[entry.role],
        not entry.included,
        -len(record.abstract),
        not record.title,
        not record.doi,
        natural_key(entry.id),
    )


def _refuse_contradiction(group: list[Entry]) -> None:
    """Only for the very same record. Of two near copies, curators often exclude one as the duplicate."""
    past = [entry for entry in group if entry.role == HISTORY]
    for included in (entry for entry in past if {vote.decision for vote in entry.votes} == {"include"}):
        for excluded in (entry for entry in past if not entry.included and not _other_screeners(entry, included)):
            a, b = included.record, excluded.record
            same_id = (a.doi and a.doi == b.doi) or (a.pmid and a.pmid == b.pmid)
            if same_id or (
                fingerprint(a).title == fingerprint(b).title and (a.abstract, a.year) == (b.abstract, b.year)
            ):
                raise InputError(
                    f"{included.where} is included, but excluded in {excluded.file}, {b.place}. "
                    "Remove one of them, or count such records as included with --conflicts include."
                )


def _other_screeners(one: Entry, other: Entry) -> bool:
    """Two people may disagree, which is no contradiction."""
    ours, theirs = ({vote.screener for vote in entry.votes} - {""} for entry in (one, other))
    return bool(ours and theirs and not ours & theirs)


def _refuse_empty_replay(collection: Collection) -> None:
    past = [entry for entry in collection.entries if entry.role != CANDIDATE and entry.status == "kept"]
    included = sum(bool(entry.included) for entry in past)
    files = ", ".join(str(file["name"]) for file in collection.files if file["role"] != CANDIDATE)
    has = f"{files}: the history has {included:,} included and {len(past) - included:,} excluded records"

    if past and not included:
        raise InputError(
            f"{has}. Check the decision column, or add a paper that you know to be relevant with --included."
        )
    if min(included, len(past) - included) < MIN_PER_CLASS and any(entry.update for entry in collection.entries):
        raise InputError(
            f"{has} before the first update, and a replay needs {MIN_PER_CLASS} of each. Change `updates`."
        )


def duplicates_table(entries: list[Entry]) -> pd.DataFrame:
    rows = [
        (e.id, kept.id, e.role, e.status, e.reason, e.record.title, kept.record.title, e.file, e.record.place)
        for e in sorted(entries, key=lambda entry: (entry.role != CANDIDATE, natural_key(entry.id)))
        if (kept := e.duplicate_of)
    ]
    columns = ["id", "duplicate_of", "role", "status", "reason", "title", "duplicate_title", "file", "place"]
    return pd.DataFrame(rows, columns=columns)
