"""Decided rows that someone has moved to another tab of their workbook."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from corpuscope.core.spelling import label_key
from corpuscope.core.tables.table import Table, cell_text, column_key
from corpuscope.screening.ledger.marks import DECISIONS
from corpuscope.screening.records.votes import WORDS
from corpuscope.screening.sheets import columns
from corpuscope.screening.sheets.stamp import Stamp

Grid = Sequence[tuple[str, list[str]]]


def list_tab(grids: Mapping[str, Grid]) -> str | None:
    """The longest of the tabs that have the list's headings."""
    headed = [name for name, grid in grids.items() if any(_is_header(cells) for _, cells in grid)]
    return max(headed, key=lambda name: len(grids[name]), default=None)


def stray_decisions(grid: Grid, table: Table) -> Iterator[str]:
    """The places of the decisions in `grid` that `table` lacks. Copies of its rows, and tallies, are harmless."""
    own = [{column_key(name): cell_text(cell) for name, cell in row.cells.items()} for row in table.rows]
    entered = {(row.get("title", ""), WORDS.get(label_key(row.get("decision", "")))) for row in own}
    titles, ranks = ({row.get(name, "") for row in own} - {""} for name in ("title", "rank"))
    versions = {row.get(column_key(columns.LIST_VERSION)) for row in own} - {"", None}
    header, is_headed = list(map(column_key, table.columns)), False
    for place, cells in grid:
        if _is_header(cells):
            header, is_headed = list(map(column_key, cells)), True
            continue
        row = dict(zip_longest(header, cells, fillvalue=""))
        words = [row.get("decision", "")] + [cell for cell in cells if not is_headed and label_key(cell) in DECISIONS]
        decision = next(filter(None, (WORDS.get(label_key(word)) for word in words)), None)
        was_cut = row.get("rank", "").isdecimal() and row["rank"] not in ranks and " " in row.get("title", "")
        is_listed = is_headed or was_cut or any(c in versions or c in titles or Stamp.read(c) for c in cells)
        if decision and is_listed and not any((cell, decision) in entered for cell in cells if cell):
            yield place


def _is_header(cells: list[str]) -> bool:
    keys = {column_key(cell) for cell in cells if len(cell) < 20}
    return bool(keys & {"decision", "fulltext", columns.ISSUED}) and bool(keys & {"id", "title"})
