"""Which of today's records a person saw, although ids and kept copies change as search files do."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from hashlib import sha256

import pandas as pd
from rapidfuzz import fuzz

from corpuscope.core.files.spreadsheet_text import comparable
from corpuscope.journal.event import Event, key_of
from corpuscope.screening.records.collection import CANDIDATE, HISTORY, UNREAD

# What tells records of one title apart, surest first. An id may be only a position in a file, and
# spreadsheets turn pages into dates.
CLUES = ("abstract", "doi", "pmid", "authors", "year", "journal", "id", "own_id", "file", "volume", "issue", "pages")
STORED = ("abstract", "doi", "pmid", "authors", "year", "journal", "file", "volume", "issue", "pages")
LIKE_TITLES = 80  # out of 100, for a record that an identifier finds


def seen_as(cells: Mapping[str, str]) -> Event:
    """The part of an event that says which copy it is about."""
    clues = {name: cells.get(name, "")[:200] for name in STORED} | {"abstract": _digest(cells.get("abstract", ""))}
    return Event(id=cells.get("id", ""), title=cells.get("title", ""), key=key_of(clues))


def _digest(abstract: str) -> str:
    return abstract and "a" + sha256(comparable(abstract).encode()).hexdigest()[:10]


def _plain(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


class Candidates:
    """Every record that was read, the removed copies and the history too."""

    def __init__(self, records: pd.DataFrame) -> None:
        self._records = records
        copies = records[["id", "title", "abstract", "status", "forced", "key"]][records.role == CANDIDATE]
        self._cells = {name: records[name].tolist() for name in ("id", "title", *STORED)}
        self._row_of = {id: row for row, id in enumerate(self._cells["id"])}
        self._found: dict[tuple[str, str, str], str | None] = {}
        self._clues: dict[str, dict[str, str]] = {}
        self._copies = set(copies.id.tolist())
        # For each copy, the id of the record that was kept for it: a candidate, or a past record.
        self.kept_as = {id: kept or id for id, kept in zip(self._row_of, records.duplicate_of.tolist(), strict=True)}
        self.listed = set(copies.id[copies.status == "kept"].tolist())
        past = records[["id", "included"]][(records.role == HISTORY) & (records.status != UNREAD)]
        self.past = dict(zip(past.id.tolist(), past.included.tolist(), strict=True))
        # A merge that the user forces adds no record, so it leaves the version as it was.
        members = copies[(copies.status == "kept") | copies.forced]
        self.list_version, self.members = _version_of(members), sorted(key[1:11] for key in members.key.tolist())
        self.member_key = dict(zip(copies.id.tolist(), (key[1:11] for key in copies.key.tolist()), strict=True))

    @cached_property
    def source_columns(self) -> set[str]:
        """The headings under which a sheet shows the exports' own fields, as the table reader tidies them."""
        fields = self._records.fields[self._records.role == CANDIDATE]
        names = {name for written in fields for name, _ in json.loads(written)}
        return {" ".join(f"source:{name}".split()) for name in names}

    @cached_property
    def _index(self) -> dict[tuple[str, str], list[str]]:
        index = defaultdict(list)
        for id, title, abstract, doi, pmid in zip(*(self._cells[n] for n in ("id", "title", *STORED[:3])), strict=True):
            if id in self._copies or id in self.past:
                title = _plain(title)
                for key in (
                    ("title", title),
                    ("doi", doi.casefold()),
                    ("pmid", pmid),
                    ("abstract", _digest(abstract * (not title))),
                ):
                    if key[1]:
                        index[key].append(id)
        return index

    def seen_as(self, id: str) -> Event:
        return seen_as({name: cells[self._row_of[id]] for name, cells in self._cells.items()})

    def record_of(self, event: Event) -> str | None:
        return (copy := self.copy_of(event)) and self.kept_as[copy]

    def copy_of(self, event: Event) -> str | None:
        if (asked := (event.id, event.title, event.key)) not in self._found:
            self._found[asked] = self._identify(event)
        return self._found[asked]

    def _identify(self, event: Event) -> str | None:
        if not (event.title or event.clues):
            return event.id if event.id in self._copies else None
        if event.id in self._copies and (own := self.seen_as(event.id)).title == event.title and own.key == event.key:
            return event.id  # as nearly always, which spares a search among all records with its title
        seen, title = _clues(event), _plain(event.title)
        named = (id for name in STORED[:3] for id in self._index.get((name, event.clues.get(name, "").casefold()), ()))
        ids = self._index.get(("title", title)) or [
            id for id in named if fuzz.ratio(title, _plain(self._cells["title"][self._row_of[id]])) >= LIKE_TITLES
        ]
        ids = [id for id in ids if _may_be(seen, self._clues_of(id))]
        for name in CLUES:
            if name == "id":  # a new search that repeats a past record is the surer home
                ids = [id for id in ids if id in self._copies] or ids
            if seen[name] and len(ids) > 1:
                ids = [id for id in ids if self._clues[id][name] == seen[name]] or ids
        return ids[0] if len({self.kept_as[id] for id in ids}) == 1 else None

    def _clues_of(self, id: str) -> dict[str, str]:
        if id not in self._clues:
            self._clues[id] = _clues(self.seen_as(id))
        return self._clues[id]


def _may_be(seen: Mapping[str, str], other: Mapping[str, str]) -> bool:
    """Of two records with one title. That alone never moves a decision."""
    same = {name for name in CLUES if seen[name] and seen[name] == other[name]}
    differing = {name for name in CLUES if seen[name] and other[name]} - same
    if same & {"doi", "pmid"}:
        return True
    if differing & {"doi", "pmid"} or ("year" in differing and "abstract" not in same):
        return False
    if {"abstract", "authors"} <= differing and not same & {"journal", "pages"}:
        return False
    return bool(same - {"file"}) or not any(seen[name] for name in STORED[:6])


def _version_of(listed: pd.DataFrame) -> str:
    """From the content, as ids and file names change. The letter keeps spreadsheets from seeing a number."""
    pairs = zip(listed.title.tolist(), listed.abstract.tolist(), strict=True)
    return "v" + sha256(json.dumps(sorted(title or abstract for title, abstract in pairs)).encode()).hexdigest()[:10]


def _clues(event: Event) -> dict[str, str]:
    own_id = event.id.rpartition(":")[2].lstrip("0")  # without the file's name, which a shared id gains
    return {name: _plain(event.clues.get(name, "")) for name in STORED} | {"id": event.id, "own_id": own_id}
