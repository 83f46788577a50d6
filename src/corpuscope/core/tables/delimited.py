"""CSV and TSV, with any usual separator."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice

from corpuscope.core.errors import InputError
from corpuscope.core.files.limits import MAX_FIELD_CHARACTERS, MAX_ROWS
from corpuscope.core.files.source import SourceFile
from corpuscope.core.files.unsupported import text_kind, unsupported
from corpuscope.core.tables.quotes import parse, reader, refuse_swallowed_rows
from corpuscope.core.tables.table import (
    HEADER_SEARCH_ROWS,
    Table,
    fields_needed,
    from_grid,
    header_position,
    too_many_rows,
)

FORMATS = {",": "CSV", "\t": "TSV", ";": "CSV (;)", "|": "CSV (|)"}


def read(source: SourceFile, known: Collection[str]) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FIELD_CHARACTERS + 1))
    declared = re.match(r'"?sep=([,;|\t])"?[,;|\t]*\n', source.head, re.IGNORECASE)  # Excel's hint
    separator = declared[1] if declared else max(FORMATS, key=lambda candidate: _fit(source.head, candidate, known))
    names, has_columns, evenness, _ = _fit(source.head, separator, known)
    if names < 2 and not (names and has_columns and evenness == 1) and (kind := text_kind(source.head)):
        raise unsupported(source.name, kind)
    _refuse_too_many(source, separator, known)
    text = "\n" + source.text[declared.end() :] if declared else source.text
    table = Table(source.name, FORMATS[separator], source.encoding, [])
    try:
        is_literal = _quotes_are_literal(text, separator)
        from_grid(table, _split(text, separator) if is_literal else parse(table, text, separator), known)
    except InputError:
        if names or (has_columns and evenness > 0.8):
            raise
        raise unsupported(source.name, "this text has no header and no even columns, so it") from None
    _refuse_if_cut_short(table, text, separator)
    refuse_swallowed_rows(table, separator, spaced=f"{separator} " in text[: text.find("\n", 1)])
    return table


def _refuse_too_many(source: SourceFile, separator: str, known: Collection[str]) -> None:
    """Counts the rows without keeping them. A quoted field may hold line ends, so lines are no answer."""
    if not source.has_more_lines_than(MAX_ROWS):
        return
    allowed = MAX_ROWS + header_position(_top(source.head, separator), known)[0] + 1
    with suppress(csv.Error):  # the reading proper names the place
        if next(islice(filter(any, reader(source.lines(), separator)), allowed, None), None):
            raise too_many_rows(source.name)


def _top(sample: str, separator: str) -> list[list[str]]:
    rows = filter(any, reader(io.StringIO(sample), separator))
    return [[cell.strip() for cell in row] for row in islice(rows, HEADER_SEARCH_ROWS)] or [[""]]


def _fit(sample: str, separator: str, known: Collection[str]) -> tuple[int, bool, float, int]:
    """How well a separator explains the top of the file: known column names first, then even rows."""
    grid = _top(sample, separator)
    position, names = header_position(grid, known)
    width, body = len(grid[position]), grid[position:]
    return names, width > 1, sum(len(row) == width for row in body) / len(body), width


def _quotes_are_literal(text: str, separator: str) -> bool:
    """Many tools write TSV with no quoting. A text that opens a quote must not swallow the next rows."""
    if separator != "\t" or '"' not in text:
        return False
    lines = [line for line in text.split("\n") if "\t" in line]
    try:
        rows = [row for row in reader(io.StringIO(text), separator, strict=True) if len(row) > 1]
    except csv.Error:
        # A quoted file that was cut short also fails, but its last line has lost its partner quote.
        return not re.search(r'(^|\t)"[^"]*\Z', text.rpartition("\n")[2])
    return len(rows) < len(lines) and len({line.count("\t") for line in lines}) == 1


def _split(text: str, separator: str) -> Iterator[tuple[str, list[str]]]:
    for number, line in enumerate(text.split("\n"), start=1):
        yield f"line {number}", [cell.strip() for cell in line.split(separator)]


def _refuse_if_cut_short(table: Table, text: str, separator: str) -> None:
    """A last row that is short and has no line end is the mark of an interrupted export."""
    if text.endswith("\n") or not table.rows:
        return
    place = table.rows[-1].place
    last = text.split("\n", int(place.split()[1]) - 1)[-1]
    if "\n" not in last and last.count(separator) + 1 < fields_needed(table.columns) and len(table.rows) > 1:
        raise InputError(f"{table.name}, {place}: the file ends in the middle of a row. Export it again.")
