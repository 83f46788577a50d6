"""Which decisions were made while every record of today's list was on the list.

Only those are evidence about the unread records. Each row of a sheet names the version of the list that it was
decided on, or is waiting on, so the answer survives sorting, deleted rows and the loss of the output folder.
"""

from collections.abc import Sequence

from corpuscope.screening.ledger.identity import Candidates
from corpuscope.screening.sheets.saved_sheet import SavedSheet, SheetRow

UNNAMED = "earlier"  # an earlier list, known from a sheet without versions


def versions_that_count(sheet: SavedSheet, candidates: Candidates) -> set[str]:
    """Today's version, and the sheet's own if the sheet shows that no record has joined since.

    The sheet's own version is that of its last row, since earlier decisions stand at the top.
    """
    rows, current = sheet.rows, candidates.list_version
    return {current, rows[-1].list_version} if sheet.has_ranks and _had_every_record(rows, candidates) else {current}


def _had_every_record(rows: Sequence[SheetRow], candidates: Candidates) -> bool:
    absent = candidates.listed - {candidates.kept_as[row.copy] for row in rows if row.copy}
    if not absent:
        return True
    # Without versions, gaps in the ranks can account for absent records of the files that the sheet knew.
    gaps = rows[-1].rank - len({row.rank for row in rows})
    same_files = {candidates.file_of(id) for id in absent} <= {row.cells.get("file") for row in rows}
    return not rows[-1].list_version and same_files and len(absent) == gaps and all(row.copy for row in rows)
