"""One table of every record that was read, with its role and what became of it."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from itertools import pairwise
from operator import attrgetter

import pandas as pd

from corpuscope.core.errors import InputError, quoted
from corpuscope.core.files.source import Skipped
from corpuscope.screening.config import CollectionEntry
from corpuscope.screening.duplicates.fingerprint import Fingerprint, fingerprint
from corpuscope.screening.duplicates.regrouping import COPIES, DISTINCT, content_key, listed_keys
from corpuscope.screening.records.decisions import read_votes
from corpuscope.screening.records.exports import read_record_files
from corpuscope.screening.records.model import Record, RecordFile
from corpuscope.screening.records.votes import RecordVote, Votes, outcome

HISTORY, BACKGROUND, CANDIDATE = "history", "background", "candidate"
QUESTION = "question"  # the protocol's, which stands in for a known paper where there is none

UNREAD = "unread"
MIN_PER_CLASS = 2  # with fewer past inclusions or exclusions a ranker cannot be tested, and the review is new


@dataclass
class Entry:
    record: Record
    file: str
    format: str
    role: str
    included: bool | None  # for a candidate, known only when an update is replayed
    update: str = ""
    id: str = ""
    status: str = "kept"  # or "duplicate", "already screened", or "unread" in a history
    duplicate_of: "Entry | None" = None
    reason: str = ""
    votes: Votes = ()  # the decisions that its file records
    retracted: str = ""  # whether it is retracted, or a notice of that
    is_table: bool = False  # so that its file may have columns of the user's own
    filled: str = ""  # the parts that its copies gave it
    forced: bool = False  # whether only the user's ruling made it a duplicate

    @cached_property
    def key(self) -> str:
        return content_key(vars(self.record))

    @cached_property
    def fingerprint(self) -> Fingerprint:
        return fingerprint(self.record)

    @property
    def where(self) -> str:
        return f"{self.file}, {self.record.place} ({quoted(self.record.title, 40)})"


@dataclass
class Collection:
    entries: list[Entry] = field(default_factory=list)
    files: list[dict[str, object]] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    together: list[tuple[Entry, Entry]] = field(default_factory=list)  # the pairs that the user has ruled on
    apart: list[tuple[Entry, Entry]] = field(default_factory=list)

    def add(self, file: RecordFile, role: str, votes: list[Votes]) -> None:
        entries = [
            Entry(
                record,
                file.name,
                file.format,
                role,
                False if role == BACKGROUND else outcome(cast),
                votes=cast,
                is_table=file.is_table,
            )
            for record, cast in zip(file.records, votes, strict=True)
        ]
        self.entries += entries
        self.files.append({"name": file.name, "format": file.format, "role": role, "records": len(file.records)})
        self.skipped += file.skipped
        self.notes += [note for note in file.notes if note not in self.notes]  # a file may have two roles
        if role == HISTORY:
            self._account_for(file.name, entries)

    def _account_for(self, name: str, history: list[Entry]) -> None:
        if unread := [entry for entry in history if not entry.votes]:
            for entry in unread:
                entry.status = UNREAD
            self.skipped += [Skipped(name, entry.record.place, "unread: it has no decision") for entry in unread]
            self.notes.append(
                f"{name}: {len(unread):,} of {len(history):,} records are unread, and are neither learned from nor "
                "counted as screened; see skipped.csv. To rank them, give the file under --candidates as well."
            )
        cast = [{vote.decision for vote in entry.votes} for entry in history]
        disputed = sum("exclude" in decisions and len(decisions) > 1 for decisions in cast)
        maybes = sum("maybe" in decisions and "exclude" not in decisions for decisions in cast)
        if disputed or maybes:
            self.notes.append(
                f"{name}: records with a maybe ({maybes:,}) or on which the screeners disagree ({disputed:,}) count as "
                "included, since such records go on to full text."
            )


def read_collection(entry: CollectionEntry, question: str = "") -> Collection:
    collection = Collection()
    for file in read_record_files(entry.history, entry.sheet, entry.encoding):
        collection.add(file, HISTORY, read_votes(file, entry.label))
    for paths, role, votes in (
        (entry.included, HISTORY, (RecordVote("include"),)),
        (entry.excluded, HISTORY, (RecordVote("exclude"),)),
        (entry.background, BACKGROUND, ()),
        (entry.candidates, CANDIDATE, ()),
    ):
        for file in read_record_files(paths, entry.sheet, entry.encoding):
            collection.add(file, role, [votes] * len(file.records))
    if question:
        collection.entries.append(Entry(Record("", [], "question", question), "the protocol", "", QUESTION, True))
    if entry.updates:
        _split_by_year(collection, sorted(set(entry.updates)))
    _assign_ids(collection.entries)
    return collection


def _split_by_year(collection: Collection, starts: list[int]) -> None:
    """Records from the first update's year on become candidates whose right answers are known."""
    ends = [f"–{year - 1}" if year - 1 > start else "" for start, year in pairwise(starts)] + [" on"]
    past = [entry for entry in collection.entries if entry.role == HISTORY and entry.status != UNREAD]
    for entry in past:
        for start, end in zip(starts, ends, strict=True):
            if entry.record.year and int(entry.record.year) >= start:
                entry.role, entry.update = CANDIDATE, f"{start}{end}"
    if undated := sum(not entry.record.year for entry in past):
        collection.notes.append(f"{undated:,} records have no year and count as history.")
    if not any(entry.update for entry in past):
        raise InputError(f"{collection.entries[0].file}: no record is from {starts[0]} or later. Change `updates`.")


def _assign_ids(entries: list[Entry]) -> None:
    """A record keeps its own id unless another has it too. Candidates have the first claim."""
    taken: set[str] = set()
    for group in ([e for e in entries if e.role == CANDIDATE], [e for e in entries if e.role != CANDIDATE]):
        uses, position = Counter(entry.record.id for entry in group), Counter[str]()
        for entry in group:
            position[entry.file] += 1
            own = entry.record.id
            entry.id = (
                own if own and uses[own] == 1 and own not in taken else f"{entry.file}:{own or position[entry.file]}"
            )
            while entry.id in taken:
                entry.id += f"#{position[entry.file]}"
            taken.add(entry.id)


def records_table(entries: list[Entry], apart: Sequence[tuple[Entry, Entry]] = ()) -> pd.DataFrame:
    """In an order that follows from the content, so that the order of the files cannot change a result."""
    distinct = defaultdict(list)
    for one, other in apart:
        distinct[one.id].append(other.key)
        distinct[other.id].append(one.key)
    entries = sorted(entries, key=lambda e: (e.record.title, e.record.abstract, e.record.year, e.id))
    of_entry = (
        "id",
        "file",
        "format",
        "role",
        "included",
        "update",
        "status",
        "retracted",
        "filled",
        "is_table",
        "forced",
        "key",
    )
    as_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
    cell_of: dict[str, Callable[[Entry], object]] = {
        name: attrgetter(f"record.{name}") for name in Record.__annotations__
    }
    cell_of |= {name: attrgetter(name) for name in of_entry} | {
        "fields": lambda entry: as_json(entry.record.fields),
        "duplicate_of": lambda entry: entry.duplicate_of.id if entry.duplicate_of else "",
        "votes": lambda entry: as_json(entry.votes),
        COPIES: lambda entry: " ".join(listed_keys(entry, COPIES)),
        DISTINCT: lambda entry: " ".join(listed_keys(entry, DISTINCT) + distinct[entry.id]),
    }
    # A column at a time, so that only one of them is ever held twice.
    columns = {
        name: pd.Series(list(map(cell, entries)), dtype="boolean" if name == "included" else None)
        for name, cell in cell_of.items()
    }
    text = columns["title"].astype("str") + " " + columns["abstract"].astype("str")
    return pd.DataFrame(columns | {"text": text}, copy=False)


def skipped_table(collection: Collection) -> pd.DataFrame:
    return pd.DataFrame(map(asdict, collection.skipped), columns=["file", "place", "reason"])
