"""Open the files of decisions together, and settle what no single file can: whose they are, and of which round."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path, PurePosixPath

from corpuscope.core.errors import InputError, listing
from corpuscope.core.files.source import SourceFile, open_all
from corpuscope.core.files.spreadsheet_text import comparable
from corpuscope.core.spelling import label_key
from corpuscope.screening.ledger.marks import Mark, Team
from corpuscope.screening.records.exports import read_record_files
from corpuscope.screening.sheets.saved_sheet import SavedSheet, read_sheet, refuse_bad_cells


def no_candidate(sheet: SavedSheet) -> str:
    remedy = "for another search, choose another --out" if sheet.is_log else "use a sheet ranked from these files"
    return f"no single candidate has this id and title ({remedy})"


def check_decisions(
    paths: list[Path], candidates: list[Path], team: Team, sheet: str | None, encoding: str | None
) -> None:
    """All that can be told without deduplicating, so that it is told before any job starts."""
    sheets = read_sheets(open_all(paths, encoding), team)
    if candidates:
        files = read_record_files(candidates, sheet, encoding)
        titles = {comparable(record.title) for file in files for record in file.records}
        for saved in sheets:
            strangers = [r for r in saved.rows if "title" in r.cells and comparable(r.cells["title"]) not in titles]
            saved.problems += [(no_candidate(saved), row.place) for row in strangers if row.is_decided]
    refuse_bad_cells(sheets)


def read_sheets(sources: Sequence[SourceFile], team: Team) -> list[SavedSheet]:
    sheets = [read_sheet(source, team) for source in sources]
    rows = [row for sheet in sheets for row in sheet.rows]
    entered = any(row.entries or any(_own(row.added).values()) for row in rows)
    if sheets and not (entered or any(sheet.is_log or sheet.problems for sheet in sheets)):
        raise InputError(f"{sheets[0].name}: the `decision` column is empty. Enter decisions and save the file.")
    return sheets


def _own(added: dict[str, str]) -> dict[str, str]:
    return {name: cell for name, cell in added.items() if not name.startswith("source:")}


def reconcile(sheets: Sequence[SavedSheet]) -> list[str]:
    """Their rows must have been looked up. Returns notes on what had to be assumed."""
    _number_rounds([sheet for sheet in sheets if sheet.round is None and sheet.has_ranks])
    latest = max((sheet.round or 1 for sheet in sheets), default=1)
    for sheet in sheets:
        if sheet.round is None:
            _set_round(sheet, latest)
    spellings: dict[str, str] = {}
    for name in sorted({entry.mark.screener for sheet in sheets for row in sheet.rows for entry in row.entries}):
        spellings.setdefault(label_key(name), name)
    for sheet in sheets:
        _change(sheet, lambda mark: replace(mark, screener=spellings[label_key(mark.screener)]))
    return _name_after_files([sheet for sheet in sheets if sheet.has_ranks])


def _change(sheet: SavedSheet, change: Callable[[Mark], Mark], *, also_carried: bool = True) -> None:
    for row in sheet.rows:
        row.entries = [replace(e, mark=change(e.mark)) if also_carried or not e.carried else e for e in row.entries]


def _number_rounds(sheets: Sequence[SavedSheet]) -> None:
    """Sheets from version 0.1.0 name no round. A later one has more decisions, and another ranking."""
    round, ranks = 1, dict[str, int]()
    for sheet in sorted(sheets, key=lambda sheet: sum(row.is_decided for row in sheet.rows)):
        own = {row.copy: row.rank for row in sheet.rows if row.copy and row.rank}
        if any(ranks.get(copy, rank) != rank for copy, rank in own.items()):
            round, ranks = round + 1, {}
        ranks |= own
        _set_round(sheet, round)


def _set_round(sheet: SavedSheet, round: int) -> None:
    sheet.round = round
    _change(sheet, lambda mark: replace(mark, round=round))


def _sign(sheet: SavedSheet, name: str) -> None:
    _change(sheet, lambda mark: replace(mark, screener=mark.screener or name), also_carried=False)


def _name_after_files(sheets: Sequence[SavedSheet]) -> list[str]:
    """Copies of one sheet that disagree, and name nobody, are taken for two people's. That loses no inclusion."""
    fresh = [
        {
            r.copy: e.mark.decision
            for r in sheet.rows
            for e in r.entries
            if not (e.mark.screener or e.carried or e.revises)
        }
        for sheet in sheets
    ]
    rounds = {
        first.round
        for (first, ours), (second, theirs) in combinations(zip(sheets, fresh, strict=True), 2)
        if first.round == second.round and any(d and theirs.get(copy) not in (None, d) for copy, d in ours.items())
    }
    renamed = [sheet for sheet, own in zip(sheets, fresh, strict=True) if own and sheet.round in rounds]
    stems = [PurePosixPath(sheet.name).stem for sheet in renamed]
    for sheet, stem in zip(renamed, stems, strict=True):
        _sign(sheet, stem if stems.count(stem) == 1 else sheet.name)
    if not renamed:
        return []
    return [
        f"{listing(sheet.name for sheet in renamed)} disagree and name no screener, so each counts as one person's. "
        "Fill in the column `screener` to say otherwise."
    ]
