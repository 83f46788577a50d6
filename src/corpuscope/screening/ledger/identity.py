"""Which candidate a row of a saved sheet means, although ids and kept copies change as search files are added."""

import json
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from hashlib import sha256

import pandas as pd

from corpuscope.core.files.spreadsheet_text import comparable
from corpuscope.screening.records.collection import CANDIDATE

# What tells records of one title apart, surest first. An id may be only a position in a file, and
# spreadsheets turn pages into dates.
CLUES = ("abstract", "authors", "year", "journal", "doi", "pmid", "id", "own_id", "file", "volume", "issue", "pages")


class Candidates:
    """Every candidate that was read, the removed copies too."""

    def __init__(self, records: pd.DataFrame) -> None:
        self._records, copies = records, records[records.role == CANDIDATE]
        self._columns = {name: copies[name].tolist() for name in CLUES if name in copies}
        self._row_of = {id: row for row, id in enumerate(self._columns["id"])}
        self._by_title: dict[str, list[str]] = defaultdict(list)
        for id, title in zip(self._row_of, copies.title.tolist(), strict=True):
            self._by_title[comparable(title)].append(id)
        self._clues: dict[str, dict[str, str]] = {}
        # For each copy, the id of the record that was kept for it: a candidate, or a past record.
        self.kept_as = {id: kept or id for id, kept in zip(self._row_of, copies.duplicate_of.tolist(), strict=True)}
        self.listed = set(copies.id[copies.status == "kept"].tolist())
        # A merge that the user forces adds no record, so it leaves the version as it was.
        self.list_version = _version_of(copies[(copies.status == "kept") | copies.forced])

    @cached_property
    def source_columns(self) -> set[str]:
        """The headings under which a sheet shows the exports' own fields, as the table reader tidies them."""
        fields = self._records.fields[self._records.role == CANDIDATE]
        names = {name for written in fields for name, _ in json.loads(written)}
        return {" ".join(f"source:{name}".split()) for name in names}

    def past_decision(self, id: str) -> bool:
        """Of the past record that this copy repeats."""
        return bool(self._records.included[self._records.id == self.kept_as[id]].iloc[0])

    def identify(self, cells: Mapping[str, str]) -> str | None:
        """The id of the copy. A title must agree, since a spreadsheet may have turned the id `007` into 7."""
        if "title" not in cells:
            return cells["id"] if cells["id"] in self._row_of else None
        ids = self._by_title.get(comparable(cells["title"]), [])
        if len(ids) > 1:
            ids = self._closest(ids, cells)
        return ids[0] if len({self.kept_as[id] for id in ids}) == 1 else None

    def file_of(self, id: str) -> str:
        return str(self._columns["file"][self._row_of[id]])

    def _closest(self, ids: list[str], cells: Mapping[str, str]) -> list[str]:
        seen = _clues(cells)
        for id in ids:
            if id not in self._clues:
                self._clues[id] = _clues({name: cells[self._row_of[id]] for name, cells in self._columns.items()})
        for name in CLUES:
            if seen[name] and len(ids) > 1:
                ids = [id for id in ids if self._clues[id][name] == seen[name]] or ids
        return ids


def _version_of(listed: pd.DataFrame) -> str:
    """From the content, as ids and file names change. The letter keeps spreadsheets from seeing a number."""
    pairs = zip(listed.title.tolist(), listed.abstract.tolist(), strict=True)
    return "v" + sha256(json.dumps(sorted(title or abstract for title, abstract in pairs)).encode()).hexdigest()[:10]


def _clues(cells: Mapping[str, str]) -> dict[str, str]:
    own_id = cells["id"].rpartition(":")[2].lstrip("0")  # without the file's name, which a shared id gains
    return {name: comparable(cells.get(name, "")) for name in CLUES} | {"own_id": own_id}
