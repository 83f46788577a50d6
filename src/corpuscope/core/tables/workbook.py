"""xlsx, xls and ods."""

import io
from collections.abc import Collection

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from corpuscope.core.errors import InputError, listing, quoted
from corpuscope.core.files.source import SourceFile
from corpuscope.core.tables.far_cells import refuse_far_cells
from corpuscope.core.tables.table import HEADER_SEARCH_ROWS, Table, cell_text, column_key, from_grid, header_position

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read(source: SourceFile, known: Collection[str], sheet: str | None) -> Table:
    grids = read_grids(source, sheet)
    chosen = _choose(source.name, grids, known)
    for name in (name for name in grids if name != chosen and _continues(grids[name], grids[chosen])):
        raise InputError(
            f"{source.name}: the sheet {quoted(name)} holds rows like those of {quoted(chosen)}, but no header. "
            "Move them into one sheet, or choose one with --sheet."
        )
    return table_in(source, grids, known)


def _continues(grid: list[tuple[str, list[str]]], table: list[tuple[str, list[str]]]) -> bool:
    """Whether it is as wide as the table, and repeats its classes in the same column. A codebook lists each once."""
    if not 1 < len(grid[0][1]) == len(table[0][1]):
        return False
    own, theirs = (zip(*(cells for _, cells in rows), strict=True) for rows in (grid, table))
    return any(
        all(cells) and len(set(cells)) < len(cells) and set(cells) <= set(known)
        for cells, known in zip(own, theirs, strict=True)
    )


def table_in(source: SourceFile, grids: dict[str, list[tuple[str, list[str]]]], known: Collection[str]) -> Table:
    chosen = _choose(source.name, grids, known)
    table = from_grid(Table(source.name, "workbook", "", []), grids[chosen], known)
    if others := [name for name in grids if name != chosen]:
        table.notes.append(f"{source.name}: read sheet {quoted(chosen)}, not {listing(others)}.")
    return table


def read_grids(source: SourceFile, sheet: str | None) -> dict[str, list[tuple[str, list[str]]]]:
    """The filled rows of the one sheet, or of each visible one, as (place, cells)."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.content))
        if sheet is not None and sheet not in book.sheet_names:
            raise InputError(f"{source.name}: no sheet {quoted(sheet)}. Choose from {listing(book.sheet_names)}.")
        visible = [entry.name for entry in book.sheets_metadata if entry.visible == SheetVisibleEnum.Visible]
        wanted = [sheet] if sheet else visible
        refuse_far_cells(source, wanted)
        grids = {name: _grid(book.get_sheet_by_name(name)) for name in wanted}
    except CalamineError as error:
        raise InputError(f"{source.name}: not a readable workbook ({error}). Save it again as xlsx.") from None
    return {name: grid for name, grid in grids.items() if grid}


def _grid(sheet: CalamineSheet) -> list[tuple[str, list[str]]]:
    rows = [list(map(_text, row)) if row.count("") < len(row) else [] for row in sheet.to_python(skip_empty_area=False)]
    # A cell merged down a column, as people do for a document's name, belongs to each of its rows.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row) and rows[top] and any(row):
                row[left] = rows[top][left]
    return [(f"row {number}", row) for number, row in enumerate(rows, start=1) if any(row)]


def _text(value: object) -> str:
    return cell_text(value).replace("\r\n", "\n").replace("\r", "\n")


def _choose(name: str, grids: dict[str, list[tuple[str, list[str]]]], known: Collection[str]) -> str:
    if not grids:
        raise InputError(f"{name}: the workbook is empty. Export it again.")
    headers = {
        sheet: header_position([cells for _, cells in grid[:HEADER_SEARCH_ROWS]], known)
        for sheet, grid in grids.items()
    }
    names = {sheet: min(2, count) for sheet, (_, count) in headers.items()}
    best = [sheet for sheet in grids if names[sheet] == max(names.values())]
    columns = {sheet: grids[sheet][headers[sheet][0]][1] for sheet in best}
    best = [s for s in best if not any(_explains(grids[s], columns[other]) for other in best if other != s)] or best
    if len(best) > 1:
        raise InputError(f"{name}: the sheets {listing(best)} could each hold the data. Choose one with --sheet.")
    return best[0]


def _explains(grid: list[tuple[str, list[str]]], columns: list[str]) -> bool:
    """Whether a sheet is a legend, such as Ovid adds: it lists another sheet's column names down its side."""
    names = {column_key(column) for column in columns if column}
    listed = names & {column_key(cells[0]) for _, cells in grid[:500]}
    return len(listed) > 1 and 2 * len(listed) >= len(names)
