"""The rows of one file of decisions: a saved sheet, a sheet of conflicts, a ledger or the reading page's log."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from corpuscope.core.errors import InputError, listing, quoted, spans
from corpuscope.core.files.source import SourceFile
from corpuscope.core.files.spreadsheet_text import unguard
from corpuscope.core.spelling import label_key
from corpuscope.core.tables import read_table, workbook
from corpuscope.core.tables.table import Table, cell_text, column_key
from corpuscope.screening.ledger.marks import CONSENSUS, Mark, Team, joined, unpacked
from corpuscope.screening.records.votes import WORDS, Decision
from corpuscope.screening.sheets import columns
from corpuscope.screening.sheets.other_tabs import list_tab, stray_decisions
from corpuscope.screening.sheets.stamp import Stamp

KNOWN = ("rank", "id", "title", "decision", "screener")


@dataclass(frozen=True)
class SheetEntry:
    mark: Mark
    carried: bool = False  # it stands as corpuscope wrote it
    revises: bool = False  # it replaces or takes back a decision that the person had before their eyes


@dataclass
class SheetRow:
    source: str
    place: str
    cells: dict[str, str]  # ours, by our names
    added: dict[str, str]  # the others
    rank: int = 0  # 0 where the file gives none
    entries: list[SheetEntry] = field(default_factory=list)
    copy: str | None = None  # the id that the row's record has now, once it has been looked up

    @property
    def where(self) -> str:
        return f"{self.source}, {self.place} ({quoted(self.cells.get('title') or self.cells['id'], 40)})"

    @property
    def is_decided(self) -> bool:
        return any(entry.mark.decision for entry in self.entries)

    @property
    def list_version(self) -> str:
        return self.cells.get(columns.LIST_VERSION, "")


@dataclass
class SavedSheet:
    name: str
    rows: list[SheetRow]  # by rank, since people sort and filter their sheet
    is_log: bool
    round: int | None  # None if the file does not say
    problems: list[tuple[str, str]] = field(default_factory=list)  # what is wrong, and in which place
    versions: set[str] = field(default_factory=set)  # of the list: those on which a decision is evidence today

    @property
    def has_ranks(self) -> bool:
        return bool(self.rows) and "rank" in self.rows[0].cells


def read_sheet(source: SourceFile, team: Team) -> SavedSheet:
    """Bad cells are gathered in `problems`, so that all of them can be reported at once."""
    table = _read_list(source)
    ours = _our_columns(table)
    taken = {column for named in ours.values() for column in named}
    others = [column for column in table.columns if column not in taken]
    sheet = SavedSheet(table.name, [], set(columns.LOG) <= set(ours), None)
    for place, written in table.rows:
        cells = {name: joined(unguard(cell_text(written.get(c))) for c in named) for name, named in ours.items()}
        added = {unguard(column): unguard(cell_text(written.get(column))) for column in others}
        sheet.rows.append(SheetRow(table.name, place, cells, added))
    stamps = [Stamp.read(row.cells.get(columns.STAMP, "")) for row in sheet.rows]
    rounds = [stamp.round for stamp in stamps if stamp]
    rounds = rounds or [int(cell) for row in sheet.rows if (cell := label_key(row.cells.get("round", ""))).isdecimal()]
    sheet.round = max(rounds, default=None)
    for row, stamp in zip(sheet.rows, stamps, strict=True):
        problems = fill_in(row, stamp, sheet.round or 1, team)
        sheet.problems += [(problem, row.place) for problem in problems]
    if not sheet.is_log:
        _name_the_rest(sheet.rows)
        sheet.problems += _contradictions(sheet.rows)
        sheet.rows.sort(key=lambda row: row.rank)
    return sheet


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


def _our_columns(table: Table) -> dict[str, list[str]]:
    """A reason, a note or a screener may also stand in a column that someone added under that name."""

    def present(names: Iterable[str]) -> dict[str, list[str]]:
        found = {name: [name] if name in table.columns else table.named({column_key(name)})[:1] for name in names}
        return {name: column for name, column in found.items() if column}

    def cells(name: str) -> list[str]:
        written = (cell_text(row.cells.get(column)) for column in present([name]).get(name, ()) for row in table.rows)
        return [label_key(cell) for cell in written if cell]

    ours = present([*columns.RANKED, columns.LIST_VERSION]) | {name: [table.find(name)] for name in ("id", "decision")}
    ours |= {name: table.named({name}) for name in present(columns.ENTERED)}
    # A sheet from version 0.1.0 may have a column of the screener's own under any of the later names.
    if len(present(columns.LOG)) == len(columns.LOG):
        return present(columns.LOG) | ours
    if any(map(Stamp.read, cells(columns.STAMP))):
        by_screeners = [column for column in table.columns if column.startswith(columns.BY)]
        return present([*columns.CARRIED, columns.TWIN, columns.ASREVIEW, *by_screeners]) | ours
    return present(["round"] if all(map(str.isdecimal, cells("round"))) else []) | ours


def fill_in(row: SheetRow, stamp: Stamp | None, sheet_round: int, team: Team) -> list[str]:
    """Give the row its rank and its entries. Returns what is wrong with its cells."""
    cells, problems = defaultdict(str, row.cells), []
    if (word := label_key(cells["decision"])) not in WORDS:
        problems.append(f"{quoted(cells['decision'])} is not a decision (use include, exclude or maybe)")
    for name in ("rank", "round"):
        cells[name] = label_key(cells[name])
        if not (cells[name].isdecimal() and len(cells[name]) < 10) and (
            cells[name] or (name == "rank" and name in row.cells)
        ):
            problems.append(f"the {name} {quoted(cells[name])} is not a whole number (restore it)")
            cells[name] = ""
    row.rank = int(cells["rank"] or 0)
    stated = int(cells["round"] or sheet_round)
    decision = WORDS.get(word)
    if stamp and (given := _changed_in_asreview(cells[columns.ASREVIEW], stamp)):
        if decision and decision[0] != stamp.letter and (decision == "exclude") != (given == "exclude"):
            problems.append(f"`decision` and `{columns.ASREVIEW}` contradict each other (correct one)")
        decision = decision if decision and decision[0] != stamp.letter else given
    mark = Mark(decision, screener_named(cells["screener"], team), cells["reason"], cells["note"], stated)
    try:
        row.entries = _entries(mark, stamp, cells)
    except ValueError:
        problems.append("the cell under `votes` has been changed (restore it)")
    for name in {entry.mark.screener for entry in row.entries if team.names} - {"", CONSENSUS, *team.names}:
        problems.append(f"{quoted(name)} is not among the screeners {listing(team.names)}")
    return problems


def _changed_in_asreview(label: str, stamp: Stamp) -> Decision | None:
    """The label of a sheet that has been through ASReview, unless it is the one that the sheet went there with."""
    given = WORDS.get(label_key(label))
    is_unchanged = stamp.was_decided and (given == "exclude") == (stamp.letter == "e")
    return None if is_unchanged else given


def screener_named(name: str, team: Team) -> str:
    key = label_key(name)
    return next((known for known in (CONSENSUS, *team.names) if label_key(known) == key), " ".join(name.split()))


def _entries(mark: Mark, stamp: Stamp | None, cells: dict[str, str]) -> list[SheetEntry]:
    now = Stamp.of(stamp.round if stamp else mark.round, mark)
    if not stamp:
        revises = cells["action"] in ("revise", "undo")
        return [SheetEntry(mark, revises=revises)] if now.letter or revises else []
    several = [SheetEntry(each, carried=True) for each in unpacked(cells[columns.VOTES] or "[]")]
    if now == stamp:
        return several or ([SheetEntry(mark, carried=True)] if now.letter else [])
    changed = replace(mark, round=stamp.round)
    if not several:
        return [SheetEntry(changed, revises=stamp.was_decided or not now.letter)]
    # The row shows what several people's marks come to.
    if now.letter == stamp.letter or not (stamp.was_decided or mark.decision):
        settled = mark.screener == CONSENSUS
        return [*several, SheetEntry(changed if settled else replace(changed, decision=None, screener=""))]
    if not mark.decision:
        return [SheetEntry(Mark(None, entry.mark.screener, round=stamp.round), revises=True) for entry in several]
    is_own = any(entry.mark.screener == mark.screener for entry in several)
    return [*several, SheetEntry(changed if is_own else replace(changed, screener=CONSENSUS), revises=True)]


def _name_the_rest(rows: Sequence[SheetRow]) -> None:
    """People type their name once. It then stands for the whole file."""
    fresh = [row for row in rows if not any(entry.carried for entry in row.entries)]
    typed = {label_key(name): " ".join(name.split()) for row in fresh if (name := row.cells.get("screener"))}
    typed.pop(CONSENSUS, None)
    if len(typed) == 1:
        (name,) = typed.values()
        for row in fresh:
            row.entries = [
                e if e.mark.screener else replace(e, mark=replace(e.mark, screener=name)) for e in row.entries
            ]


def _contradictions(rows: Iterable[SheetRow]) -> list[tuple[str, str]]:
    """Without a name, two rows for one record could be two people as well as a change of mind."""
    first: dict[tuple[object, ...], Mark] = {}
    return [
        ("the record has another decision in an earlier row (correct one, or name the screeners)", row.place)
        for row in rows
        for mark in (entry.mark for entry in row.entries if entry.mark.decision and not entry.mark.screener)
        if first.setdefault((row.cells["id"], row.cells.get("title"), mark.round), mark).decision != mark.decision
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
