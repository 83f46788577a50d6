"""CSV and TSV, with any usual separator."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any

from corpuscope.errors import InputError
from corpuscope.read.limits import MAX_FIELD_CHARACTERS, MAX_ROWS
from corpuscope.read.source import SourceFile
from corpuscope.read.tables.table import (
    HEADER_SEARCH_ROWS,
    Table,
    field_too_long,
    from_grid,
    header_position,
    too_many_rows,
)

FORMATS = {",": "CSV", "\t": "TSV", ";": "CSV (;)", "|": "CSV (|)"}
_SAMPLE_CHARACTERS = 500_000


def read(source: SourceFile, known: Collection[str]) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FIELD_CHARACTERS + 1))
    text = source.text
    if declared := re.match(r'"?sep=([,;|\t])"?[,;|\t]*\n', text, re.IGNORECASE):  # Excel's hint
        separator, text = declared[1], "\n" + text[declared.end() :]
    else:
        separator = max(FORMATS, key=lambda candidate: _fit(text[:_SAMPLE_CHARACTERS], candidate, known))
    if '"' not in text and text.count("\n") > MAX_ROWS + HEADER_SEARCH_ROWS:
        raise too_many_rows(source.name)
    grid = _split(text, separator) if _quotes_are_literal(text, separator) else _parse(source.name, text, separator)
    table = from_grid(Table(source.name, FORMATS[separator], source.encoding, []), grid, known)
    _refuse_if_cut_short(table, text, separator)
    return table


def _reader(text: str, separator: str, *, strict: bool) -> Any:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _fit(sample: str, separator: str, known: Collection[str]) -> tuple[int, bool, float, int]:
    """How well a separator explains the top of the file: known column names first, then even rows."""
    rows = (row for row in _reader(sample, separator, strict=False) if any(row))
    grid = [[cell.strip() for cell in row] for row in islice(rows, HEADER_SEARCH_ROWS)] or [[""]]
    position, names = header_position(grid, known)
    width, body = len(grid[position]), grid[position:]
    return names, width > 1, sum(len(row) == width for row in body) / len(body), width


def _quotes_are_literal(text: str, separator: str) -> bool:
    """Many tools write TSV with no quoting. A text that opens a quote must not swallow the next rows."""
    if separator != "\t" or '"' not in text:
        return False
    lines = [line for line in text.split("\n") if "\t" in line]
    try:
        rows = [row for row in _reader(text, separator, strict=True) if len(row) > 1]
    except csv.Error:
        # A quoted file that was cut short also fails, but its last line has lost its partner quote.
        return not re.search(r'(^|\t)"[^"]*\Z', text.rpartition("\n")[2])
    return len(rows) < len(lines) and len({line.count("\t") for line in lines}) == 1


def _split(text: str, separator: str) -> Iterator[tuple[str, list[str]]]:
    for number, line in enumerate(text.split("\n"), start=1):
        yield f"line {number}", [cell.strip() for cell in line.split(separator)]


def _parse(name: str, text: str, separator: str) -> Iterator[tuple[str, list[str]]]:
    # Strict parsing finds unclosed quotes. It also objects to spaces after a closing quote, which are
    # harmless, so it only checks a copy without them.
    checker = _reader(re.sub(rf'" +(?=[{separator}\n]|$)', '"', text), separator, strict=True)
    reader, line = _reader(text, separator, strict=False), 1
    try:
        for _, cells in zip(checker, reader, strict=False):
            yield f"line {line}", [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        if "field larger" in str(error):
            raise field_too_long(name, f"line {line}") from None
        raise InputError(
            f"{name}, line {line}: a quote is not closed, or the file is cut short. "
            'Write a quote inside a quoted field as "", or export the file again.'
        ) from None


def _refuse_if_cut_short(table: Table, text: str, separator: str) -> None:
    """A last row that is short and has no line end is the mark of an interrupted export."""
    if text.endswith("\n") or not table.rows:
        return
    place = table.rows[-1].place
    last = text.split("\n", int(place.split()[1]) - 1)[-1]
    if "\n" not in last and last.count(separator) + 1 < len(table.columns) and len(table.rows) > 1:
        raise InputError(f"{table.name}, {place}: the file ends in the middle of a row. Export it again.")
