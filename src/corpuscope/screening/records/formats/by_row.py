"""Embase's tables with one field a row: its name in the first cell, and its values in the others."""

import csv
import io
import re
from collections.abc import Iterable

from corpuscope.core.errors import InputError
from corpuscope.core.files.limits import MAX_FIELD_CHARACTERS
from corpuscope.core.files.source import SourceFile
from corpuscope.core.tables.table import Table
from corpuscope.screening.records.formats.columns import find_columns
from corpuscope.screening.records.formats.counting import refuse_too_many
from corpuscope.screening.records.model import Fields, RecordFile, make_record

FORMAT = "Embase, one field a row"
_FIRST = "TITLE"
_OTHERS = {"AUTHOR NAMES", "SOURCE", "SOURCE TITLE", "PUBLICATION YEAR", "ABSTRACT", "DOI"}
_TITLE_ROW = rf'^"?{_FIRST}"?([,;\t])'

Grid = Iterable[tuple[str, list[str]]]


def recognise(first_cells: Iterable[str]) -> bool:
    names = set(first_cells)
    return _FIRST in names and bool(names & _OTHERS)


def separator_of(head: str) -> str | None:
    """None for text of another layout."""
    found = re.search(_TITLE_ROW, head[:20_000], re.M)
    return found[1] if found and recognise(re.findall(rf'^"?([A-Z ]+)"?{found[1]}', head, re.M)) else None


def read_text(source: SourceFile, separator: str) -> RecordFile:
    refuse_too_many(source, _TITLE_ROW)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FIELD_CHARACTERS + 1))
    rows = csv.reader(io.StringIO(source.text), delimiter=separator, strict=True)
    try:
        return read(source.name, source.encoding, ((f"line {rows.line_num}", cells) for cells in rows))
    except csv.Error:
        raise InputError(
            f"{source.name}, line {rows.line_num}: a quote is not closed, or the file is cut short. Export it again."
        ) from None


def read(name: str, encoding: str, grid: Grid) -> RecordFile:
    records: list[tuple[str, Fields]] = []
    for place, (field, *values) in (row for row in grid if any(row[1])):
        if field == _FIRST:
            records.append((f"record {len(records) + 1} ({place})", []))
        if records:  # the search query stands above the first
            records[-1][1].extend((field, value.strip()) for value in values if value.strip())
    columns = list(dict.fromkeys(field for _, fields in records for field, _ in fields))
    names = find_columns(Table(name, FORMAT, encoding, columns))
    return RecordFile(name, FORMAT, encoding, [make_record(place, fields, names) for place, fields in records])
