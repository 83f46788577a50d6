"""Parsing quoted fields, and the two ways in which stray quotes spoil them."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from corpuscope.core.errors import InputError
from corpuscope.core.tables.table import Table, field_too_long


def reader(lines: Iterable[str], separator: str, *, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def parse(table: Table, text: str, separator: str) -> Iterator[tuple[str, list[str]]]:
    """Rows of (place, cells). A row whose quotes had to be mended gets a note in `table`."""
    # Strict parsing finds unclosed quotes. It also objects to spaces after a closing quote, which are
    # harmless, so it only checks a copy without them.
    tight, spaced = re.subn(rf'" +(?=[{separator}\n]|$)', '"', text)
    lines = text.split("\n")
    checked = tight.split("\n") if spaced else lines
    done, width, mended = 0, 0, []
    while done < len(lines):
        start = done
        rows = reader(_from(checked, start), separator, strict=True)
        as_written = reader(_from(lines, start), separator)
        try:
            for row in rows:
                cells = next(as_written) if spaced else row
                yield f"line {done + 1}", [cell.strip() for cell in cells]
                done, width = start + rows.line_num, max(width, len(cells))
            break
        except csv.Error as error:
            place = f"line {done + 1}"
            if "field larger" in str(error):
                raise field_too_long(table.name, place) from None
            if not (bare := _with_bare_quotes(checked[done], separator, width)):
                raise InputError(
                    f"{table.name}, {place}: a quote is not closed, or the file is cut short. "
                    'Write a quote inside a quoted field as "", or export the file again.'
                ) from None
            mended.append(place)
            yield place, bare
            done += 1
    if mended:
        table.notes.append(
            f"{table.name}: a quote inside a quoted field is not doubled, and was read as part of the text "
            f"({len(mended):,} in all; first: {mended[0]})."
        )


def _from(lines: list[str], start: int) -> Iterator[str]:
    return (lines[index] + "\n" for index in range(start, len(lines)))


def _with_bare_quotes(line: str, separator: str, width: int) -> list[str] | None:
    """IEEE Xplore does not double the quotes in its fields. A reading counts only if it gives the header's width."""
    mark = re.escape(separator)
    # A quote closes its field before any separator, or else only before one that no space or word follows.
    for closing in (mark, rf"{mark}(?![^\W\d]| )"):
        field = re.compile(rf'(?:"(.*?)"(?={closing})|([^"{mark}]*)){mark}')
        cells, position = [], 0
        while found := field.match(line + separator, position):
            cells.append((found[1] or found[2] or "").replace('""', '"').strip())
            position = found.end()
            if len(cells) > width:
                break
        if position > len(line) and len(cells) == width:
            return cells
    return None


def refuse_swallowed_rows(table: Table, separator: str, *, spaced: bool) -> None:
    """A quote that opens one text and another that closes a later one make valid CSV, with the rows between lost.

    `spaced` says that the file puts a space after its separators, as prose does.
    """

    @cache
    def is_value_of(column: str) -> Callable[[str], bool]:
        values = {row.cells[column] for row in table.rows} - {""}
        shapes = set(map(_shape, values))
        if 2 * len(values) <= len(table.rows):  # classes rather than ids, so not any number will do
            shapes = {shape for shape in shapes if any(map(str.isalpha, shape))}
        return lambda cell: (spaced or cell[:1] != " ") and (cell.strip() in values or _shape(cell.strip()) in shapes)

    def is_row_end(line: str, next_line: str, position: int) -> bool:
        """Whether the line ends with the columns after the text's, and the next starts with those before it."""
        before, after = table.columns[:position], table.columns[position + 1 :]
        ending, opening = line.split(separator)[1:], next_line.split(separator)[:-1]
        if len(ending) < len(after) or len(opening) < len(before):
            return False
        cells = opening[: len(before)] + ending[len(ending) - len(after) :]
        fits = [is_value_of(column)(cell) for column, cell in zip(before + after, cells, strict=True) if cell]
        return any(fits) and 2 * sum(fits) >= len(fits)

    for place, cells in table.rows:
        for position, column in enumerate(table.columns):
            if "\n" in cells[column] and separator in cells[column]:
                lines = list(filter(None, cells[column].split("\n")))
                if 2 * sum(is_row_end(*pair, position) for pair in pairwise(lines)) >= len(lines) - 1:
                    raise InputError(
                        f"{table.name}, {place}: a quote opens here and joins {len(lines):,} rows into one text. "
                        'Put that text in quotes, and write its own as "". If it is one text, save the table as xlsx.'
                    )


def _shape(cell: str) -> str:
    """Ids and numbered documents differ only in their digits."""
    return re.sub(r"^[0-9a-f-]{16,}$|\d+", "0", cell)
