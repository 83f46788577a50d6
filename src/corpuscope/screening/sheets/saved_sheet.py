"""The rows of one of our sheets, as a person has saved it: of any stage, of conflicts, or a ledger."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from corpuscope.core.errors import InputError, quoted, spans
from corpuscope.core.files.source import SourceFile
from corpuscope.core.files.spreadsheet_text import unguard
from corpuscope.core.spelling import label_key
from corpuscope.core.tables import read_table, workbook
from corpuscope.core.tables.table import Table, cell_text, column_key
from corpuscope.journal.event import CONSENSUS
from corpuscope.screening.ledger.ledger import CODING, DECISION, FULL_TEXT, SCREENING, STUDY
from corpuscope.screening.ledger.marks import Team, joined
from corpuscope.screening.sheets import columns
from corpuscope.screening.sheets.entries import SheetEntry, SheetRow, fill_in
from corpuscope.screening.sheets.other_tabs import list_tab, stray_decisions
from corpuscope.screening.sheets.stamp import Stamp

KNOWN = ("rank", "id", "title", "decision", "screener", "fulltext")


@dataclass
class SavedSheet:
    name: str
    stage: str
    fields: list[str]  # of the journal, that it has a column for
    own_columns: list[str]
    rows: list[SheetRow] = field(default_factory=list)  # by rank, since people sort and filter their sheet
    round: int | None = None  # None if the file does not say
    id: str = ""
    is_old: bool = True  # whether it was issued without an id
    signed: str = ""  # the name that was given to its unnamed decisions
    problems: list[tuple[str, str]] = field(default_factory=list)  # what is wrong, and in which place

    @property
    def has_ranks(self) -> bool:
        return bool(self.rows) and "rank" in self.rows[0].cells

    @property
    def people(self) -> set[str]:
        return {entry.mark.screener for row in self.rows for entry in row.entries}

    def rename(self, change: Callable[[str], str], *, also_carried: bool = True) -> None:
        def changed(entry: SheetEntry) -> SheetEntry:
            return replace(entry, mark=replace(entry.mark, screener=change(entry.mark.screener)))

        for row in self.rows:
            row.entries = [changed(entry) if also_carried or not entry.carried else entry for entry in row.entries]

    def sign(self, name: str) -> None:
        self.signed = name or self.signed
        self.rename(lambda written: written or name, also_carried=False)

    @property
    def carries_unnamed(self) -> bool:
        return any(entry.carried and not entry.mark.screener for row in self.rows for entry in row.entries)


def has_our_columns(source: SourceFile) -> bool:
    try:
        table = _read_list(source)
    except InputError:
        return source.content.startswith(workbook.SIGNATURES)
    return bool(table.named({"id"}) and table.named({"decision", "fulltext", columns.STAMP}))


def read_sheet(source: SourceFile, team: Team, codes: Collection[str] = ()) -> SavedSheet:
    """Bad cells are gathered in `problems`, so that all of them can be reported at once."""
    table = _read_list(source)
    stage, entered = _stage_of(table, codes)
    ours = _our_columns(table) | entered
    taken = {column for named in ours.values() for column in named}
    others = [column for column in table.columns if column not in taken] if stage == SCREENING else []
    sheet = SavedSheet(table.name, stage, list(entered), list(map(unguard, others)))
    for place, written in table.rows:
        cells = {name: joined(unguard(cell_text(written.get(c))) for c in named) for name, named in ours.items()}
        added = {unguard(column): unguard(cell_text(written.get(column))) for column in others}
        sheet.rows.append(SheetRow(place, cells, added))
    stamps = [Stamp.read(row.cells.get(columns.STAMP, "")) for row in sheet.rows]
    if newest := max(filter(None, stamps), key=lambda stamp: stamp.round, default=None):
        sheet.round, sheet.id, sheet.is_old = newest.round, newest.sheet or f"r{newest.round}", not newest.sheet
    else:
        stated = [int(cell) for row in sheet.rows if (cell := label_key(row.cells.get("round", ""))).isdecimal()]
        sheet.round = max(stated, default=None)
    for row, stamp in zip(sheet.rows, stamps, strict=True):
        problems = fill_in(row, stamp, sheet.round or 1, team, stage, sheet.fields)
        sheet.problems += [(problem, row.place) for problem in problems]
    _name_the_rest(sheet)
    sheet.problems += _contradictions(sheet.rows)
    sheet.rows.sort(key=lambda row: row.rank)
    return sheet


@lru_cache(1)  # a sheet is first recognised, and then read
def _read_list(source: SourceFile) -> Table:
    if not source.content.startswith(workbook.SIGNATURES):
        return read_table(source, KNOWN)
    grids = workbook.read_grids(source, None)
    if not (tab := list_tab(grids)):
        return workbook.table_in(source, grids, KNOWN)
    table = workbook.table_in(source, {tab: grids[tab]}, KNOWN)
    for other in (name for name in grids if name != tab):
        if places := list(stray_decisions(grids[other], table)):
            raise InputError(
                f"{source.name}, tab {quoted(other)}, {spans(places)}: these decisions are not on the tab "
                f"{quoted(tab)}, which is the one that counts. Move the rows back there, or delete them."
            )
    return table


def _stage_of(table: Table, codes: Collection[str]) -> tuple[str, dict[str, list[str]]]:
    """And by the journal's field, the column that people fill in."""
    if not table.named({DECISION}):
        if found := table.named({column_key(FULL_TEXT)}):
            return FULL_TEXT, {DECISION: found[:1]} | ({STUDY: study[:1]} if (study := table.named({STUDY})) else {})
        offered = [c.removeprefix(columns.SUGGESTED) for c in table.columns if c.startswith(columns.SUGGESTED)]
        if coded := {name: found[:1] for name in codes or offered if (found := table.named({column_key(name)}))}:
            return CODING, coded
    return SCREENING, {DECISION: [table.find(DECISION)]}


def _our_columns(table: Table) -> dict[str, list[str]]:
    """A reason, a note or a screener may also stand in a column that someone added under that name."""

    def present(names: Iterable[str]) -> dict[str, list[str]]:
        found = {name: [name] if name in table.columns else table.named({column_key(name)})[:1] for name in names}
        return {name: column for name, column in found.items() if column}

    def cells(name: str) -> list[str]:
        written = (cell_text(row.cells.get(column)) for column in present([name]).get(name, ()) for row in table.rows)
        return [cell for cell in written if cell]

    ours = present([*columns.RANKED, columns.LIST_VERSION]) | {"id": [table.find("id")]}
    ours |= {name: table.named({name}) for name in present(columns.ENTERED)}
    # A sheet from version 0.1.0 may have a column of the screener's own under any of the later names.
    if any(map(Stamp.read, cells(columns.STAMP))):
        by_screeners = [column for column in table.columns if column.startswith(columns.BY)]
        marks = [columns.TWIN, columns.ASREVIEW, columns.ISSUED, columns.RETRACTED]
        return present([*columns.CARRIED, *marks, *by_screeners]) | ours
    return present(["round"] if all(label_key(cell).isdecimal() for cell in cells("round")) else []) | ours


def _name_the_rest(sheet: SavedSheet) -> None:
    """People type their name once. It then stands for the whole file."""
    fresh = [row for row in sheet.rows if not any(entry.carried for entry in row.entries)]
    cells = [row.cells.get("screener", "") for row in fresh]
    if not any(cells) and sheet.carries_unnamed:
        cells = [row.cells.get("screener", "") for row in sheet.rows if len(row.entries) == 1]
    typed = {label_key(name): " ".join(name.split()) for name in cells if name}
    typed.pop(CONSENSUS, None)
    if len(typed) == 1:
        sheet.rename(lambda written: written or min(typed.values()), also_carried=False)


def _contradictions(rows: Sequence[SheetRow]) -> list[tuple[str, str]]:
    """Without a name, two rows for one record could be two people as well as a change of mind."""
    first: dict[tuple[object, ...], str | None] = {}
    return [
        ("the record has another decision in an earlier row (correct one, or name the screeners)", row.place)
        for row in rows
        for entry in row.entries
        if entry.mark.decision and not (entry.mark.screener or entry.carried)
        if first.setdefault((row.cells["id"], row.cells.get("title"), entry.field), entry.mark.decision)
        != entry.mark.decision
    ]


def refuse_bad_cells(sheets: Iterable[SavedSheet]) -> None:
    """One line that names every bad cell, with those of one kind together."""
    places: dict[tuple[str, str], list[str]] = defaultdict(list)
    for sheet in sheets:
        for problem, place in sheet.problems:
            places[sheet.name, problem].append(place)
    if places:
        parts = [f"{name}, {spans(where)}: {problem}" for (name, problem), where in places.items()]
        total = sum(map(len, places.values()))
        start, end = (f"{total:,} cells need correcting. ", "them") if total > 1 else ("", "it")
        raise InputError(f"{start}{'; '.join(parts)}. Correct {end} and run again.")
