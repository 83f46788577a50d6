"""A table, and how its header is found in a grid of cells."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Any, NamedTuple

from corpuscope.core.errors import InputError, listing, quoted
from corpuscope.core.files.limits import MAX_FIELD_CHARACTERS, MAX_ROWS
from corpuscope.core.files.source import Skipped

HEADER_SEARCH_ROWS = 40
FENCE = "```"  # around a table that was copied from a chat


class Row(NamedTuple):
    place: str  # "line 7", "row 7" or "item 7": where a person finds it
    cells: dict[str, Any]


@dataclass
class Table:
    name: str
    format: str
    encoding: str
    columns: list[str]
    rows: list[Row] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    wrapper: tuple[str, dict[str, Any]] | None = None  # in JSON, the key of the rows and the object that holds them

    def add(self, place: str, cells: dict[str, Any]) -> None:
        if len(self.rows) == MAX_ROWS:
            raise too_many_rows(self.name)
        for value in cells.values():
            if isinstance(value, str) and len(value) > MAX_FIELD_CHARACTERS:
                raise field_too_long(self.name, place)
        self.rows.append(Row(place, cells))

    def with_rows(self, rows: list[Row], format: str = "") -> "Table":
        columns = list(dict.fromkeys(column for row in rows for column in row.cells))
        return replace(self, format=format or self.format, columns=columns, rows=rows)

    def named(self, names: Collection[str]) -> list[str]:
        """The columns whose `column_key` is one of `names`."""
        return [column for column in self.columns if column_key(_REPEAT.sub("", column)) in names]

    def find(self, name: str) -> str:
        """The column that a user means by `name`."""
        matches = [name] if name in self.columns else self.named({column_key(name)})
        if len(matches) != 1:
            raise InputError(f"{self.name}: no single column {quoted(name)}. Choose from {listing(self.columns, 30)}.")
        return matches[0]


_REPEAT = re.compile(r" \[\d+\]$")
_TOTAL = re.compile(r"(?i)((grand |sub)?totals?|totale?|sum|summe|gesamt|count)( (rows|records|count|labels))?:?")
_AMOUNT = re.compile(r"(?i)(n ?= ?)?\d[\d.,  ]*%?")


class TooManyRows(InputError):
    """No other reader needs to try such a file."""


def too_many_rows(name: str) -> InputError:
    return TooManyRows(f"{name}: more than the limit of {MAX_ROWS:,} rows. Use a sample of it.")


def field_too_long(name: str, place: str) -> InputError:
    return InputError(
        f"{name}, {place}: a field is longer than the limit of {MAX_FIELD_CHARACTERS:,} characters. "
        "Look for an unclosed quote, or split the text."
    )


def column_key(name: str) -> str:
    """`Doc ID`, `doc_id` and `DOCID` are one name."""
    return re.sub(r"[\W_]+", "", name.casefold())


def cell_text(value: Any) -> str:
    """A cell as text. Spreadsheets store the number 1 as 1.0."""
    if value is None or value != value:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).strip()


def header_position(grid: Sequence[Sequence[str]], known: Collection[str]) -> tuple[int, int]:
    """Where the header is, and how many known column names it has. Rows above it are titles."""
    filled = [sum(map(bool, cells)) for cells in grid]
    usual = Counter(count for count in filled if count > 1).most_common(1) or [(1, 0)]
    named = [len({column_key(cell) for cell in cells if len(cell) < 100} & set(known)) for cells in grid]
    first_full = next((index for index, count in enumerate(filled) if count >= usual[0][0]), 0)
    best = max(range(len(grid)), key=lambda index: (named[index], filled[index] > 1, -index))
    # A lone known word below the first full row is data, such as a class called "text".
    if named[best] > 1 or (named[best] and (best <= first_full or (filled[best] > 1 and not _among_data(grid, best)))):
        return best, named[best]
    return first_full, named[first_full]


def _among_data(grid: Sequence[Sequence[str]], position: int) -> bool:
    """Whether a value above this row comes again in the same column, as labels do and titles do not."""
    cells = [{(column, cell) for column, cell in enumerate(row) if cell} for row in grid]
    above = Counter(cell for row in cells[:position] for cell in row)
    return max(above.values(), default=0) > 2 or any(cell in above for row in cells[position + 1 :] for cell in row)


def from_grid(table: Table, grid: Iterable[tuple[str, list[str]]], known: Collection[str]) -> Table:
    """Fill `table` from rows of (place, cells)."""
    rows = (row for row in grid if any(row[1]))
    top = list(islice(rows, HEADER_SEARCH_ROWS))
    if not top:
        raise InputError(f"{table.name}: no rows. Export it again.")
    position, _ = header_position([cells for _, cells in top], known)
    header = top[position][1]
    table.columns = _unique(header)
    table.skipped += [Skipped(table.name, place, "above the header") for place, _ in top[:position]]
    width, needed, short = len(header), fields_needed(header), []
    previous: tuple[str, list[str]] = ("", header)
    for place, cells in chain(top[position + 1 :], rows):
        if any(cells[width:]):
            raise InputError(
                f"{table.name}, {place}: {len(cells)} fields, but the header has {width}. "
                "Put quotes around text that holds the separator."
            )
        if cells == header and width > 1:
            table.skipped.append(Skipped(table.name, place, "repeats the header"))
            continue
        if cells == [FENCE] and position and top[position - 1][1][0].startswith(FENCE):
            table.skipped.append(Skipped(table.name, place, "closes a block of Markdown"))
            continue
        if len(cells) < needed:
            short.append(place)
            _refuse_if_broken_in_two(table, previous, cells, width)
        previous = place, cells
        table.add(place, dict(zip(table.columns, cells + [""] * width, strict=False)))
    if len(table.rows) > 1 and _is_total(table.rows[-1].cells.values()):
        place = table.rows.pop().place
        table.skipped.append(Skipped(table.name, place, "a totals row"))
        table.notes.append(f"{table.name}, {place}: the last row holds totals and was skipped.")
        short = [other for other in short if other != place]
    if short:
        table.notes.append(
            f"{table.name}: {len(short)} rows have fewer fields than the header (first: {short[0]}); "
            "the missing fields are read as empty."
        )
    blank = {name for name, cell in zip(table.columns, header, strict=True) if not cell}
    table.columns = [c for c in table.columns if c not in blank or any(row.cells[c] for row in table.rows)]
    return table


def _refuse_if_broken_in_two(table: Table, previous: tuple[str, list[str]], cells: list[str], width: int) -> None:
    """A line break in a text without quotes leaves two short rows, and the second ends as whole rows do."""
    place, start = previous
    if len(start) + len(cells) != width + 1 or len(cells) == 1:
        return
    if cells[-1] and any(row.cells[table.columns[-1]] == cells[-1] for row in table.rows[-200:]):
        raise InputError(f"{table.name}, {place}: this row goes on in the next line. Put quotes around its text.")


def fields_needed(header: Sequence[str]) -> int:
    """How many fields a whole row has. Mechanical Turk leaves out its last two, which are for the requester."""
    names = header[:-2] if list(header[-2:]) == ["Approve", "Reject"] else header
    return max((number for number, name in enumerate(names, start=1) if name), default=0)


def _is_total(cells: Iterable[str]) -> bool:
    filled = list(filter(None, cells))
    words = [cell for cell in filled if not _AMOUNT.fullmatch(cell)]
    return len(words) == 1 < len(filled) and bool(_TOTAL.fullmatch(words[0]))


def _unique(header: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    columns = []
    for position, cell in enumerate(header, start=1):
        name = " ".join(cell.split()) or f"column {position}"
        seen[name] += 1
        columns.append(name if seen[name] == 1 else f"{name} [{seen[name]}]")
    return columns
