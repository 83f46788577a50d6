"""A project file of ASReview 1, 2 or 3: a zip with the imported file, and the decisions in a SQLite database.

The database names a record by its row in the imported file. Since version 2 it also has a short copy of each record.
"""

import io
import json
import re
import sqlite3
import zipfile
import zlib
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any

from corpuscope.core.errors import InputError
from corpuscope.core.files.limits import MAX_FILE_BYTES
from corpuscope.core.files.source import SourceFile
from corpuscope.core.tables.table import cell_text, column_key
from corpuscope.screening.records.fields.markup import plain
from corpuscope.screening.records.model import Record, RecordFile, make_record

FORMAT = "ASReview project"
LABEL, NOTE = "asreview_label", "asreview_note"
_COPIED = ("title", "abstract", "authors", "year", "doi")
_REMEDY = "Open it in ASReview, and export its records as RIS or CSV."

Rows = list[dict[str, Any]]


def recognise(source: SourceFile) -> bool:
    if not source.content.startswith(b"PK"):
        return False
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(source.content)) as archive:
        names = archive.namelist()
        return "project.json" in names and any(name.startswith(("data/", "reviews/")) for name in names)
    return False


def read(source: SourceFile, read_export: Callable[[SourceFile], RecordFile]) -> RecordFile:
    try:
        imported, results, listed = _contents(source)
        records = _imported_records(imported, listed, read_export)
        decided = {result["record_id"]: result for result in results if result["label"] in (0, 1)}
        by_id = {row["record_id"]: record for row, record in zip(listed, records, strict=True)}
        lost = sum(by_id[id] is None for id in decided)
    except (KeyError, IndexError, TypeError, ValueError, sqlite3.Error, zipfile.BadZipFile, zlib.error):
        raise InputError(
            f"{source.name}: the ASReview project is damaged, not yet set up, or older than version 1. {_REMEDY}"
        ) from None
    file = RecordFile(source.name, FORMAT, "", [])
    for id, record in by_id.items():
        if record:
            result = decided.get(id, {})
            ours = [(LABEL, cell_text(result.get("label"))), (NOTE, result.get("note") or result.get("notes") or "")]
            file.records.append(replace(record, fields=[f for f in record.fields if f[0] not in (LABEL, NOTE)] + ours))
    if empty := len(by_id) - len(file.records):
        file.notes.append(f"{source.name}: {empty:,} rows are empty and were left out; {lost:,} had a decision.")
    return file


def _contents(source: SourceFile) -> tuple[SourceFile | None, Rows, Rows]:
    """The imported file, the decisions, and a row for each record."""
    with zipfile.ZipFile(io.BytesIO(source.content)) as archive:
        if any(member.file_size > MAX_FILE_BYTES for member in archive.infolist()):
            raise InputError(f"{source.name}: larger than the limit of {MAX_FILE_BYTES:,} bytes. {_REMEDY}")
        project, names = json.loads(archive.read("project.json")), archive.namelist()
        data = "data/" + (project["dataset_path"] if "dataset_path" in project else project["datasets"][0]["name"])
        imported = replace(source, name=f"{source.name}/{data}", content=archive.read(data)) if data in names else None
        if "results.db" in names:
            results = records = archive.read("results.db")
        elif "data_store.db" in names:
            results = archive.read(f"reviews/{project['reviews'][0]['id']}/results.db")
            records = archive.read("data_store.db")
        else:
            results = archive.read(f"reviews/{project['reviews'][0]['id']}/results.sql")
            return imported, _rows(results, "results"), _rows(results, "record_table")
        return imported, _rows(results, "results"), _rows(records, "record")


def _rows(database: bytes, table: str) -> Rows:
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.deserialize(database)
        connection.row_factory = sqlite3.Row
        return [dict(row) for row in connection.execute(f"SELECT * FROM {table} ORDER BY rowid")]


def _imported_records(
    imported: SourceFile | None, listed: Rows, read_export: Callable[[SourceFile], RecordFile]
) -> list[Record | None]:
    """One for each of `listed`. The imported file has more fields than the copies, but counts only if it lines up."""
    if "title" not in listed[0]:
        records = _by_row(imported, read_export(imported), len(listed)) if imported else []
        if len(records) != len(listed):
            name = imported.name if imported else "the imported file"
            raise InputError(f"{name}: its rows do not line up with the project's {len(listed):,} records. {_REMEDY}")
        return records
    copies, records = [_copy(number, row) for number, row in enumerate(listed, start=1)], []
    with suppress(InputError):
        records = _by_row(imported, read_export(imported), len(listed)) if imported else []
    if len(records) == len(copies) and all(map(_is_same, records, copies)):
        return records
    return [copy if copy.title or copy.abstract or copy.doi else None for copy in copies]


def _by_row(source: SourceFile, file: RecordFile, count: int) -> list[Record | None]:
    """ASReview also numbers the rows that hold nothing, which are None here."""
    if len(file.records) == count:
        return list(file.records)

    def number(place: str) -> int:
        return int(re.findall(r"\d+", place)[-1])

    at = {number(record.place): record for record in file.records}
    rows = {*at, *(number(skipped.place) for skipped in file.skipped if skipped.reason != "above the header")}
    if file.format == "workbook":
        rows = set(range(2, max(rows) + 1))
    elif file.format.startswith(("CSV", "TSV")):
        lines = enumerate(source.text.split("\n"), start=1)
        rows |= {row for row, line in lines if re.fullmatch(r'(?:"")?(?:[,;\t](?:"")?)+', line)}
    return [at.get(row) for row in sorted(rows)]


def _copy(number: int, row: dict[str, Any]) -> Record:
    row = row | {"authors": "; ".join(json.loads(row["authors"] or "[]") or ())}
    fields = [(part, cell_text(row[part])) for part in _COPIED]
    return make_record(f"record {number}", fields, {part: [part] for part in _COPIED})


def _is_same(record: Record | None, copy: Record) -> bool:
    return not copy.title or column_key(copy.title) == column_key(plain(record.title if record else ""))
