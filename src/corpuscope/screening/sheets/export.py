"""The files that screeners fill in, and those that other tools read."""

import json
from collections.abc import Sequence

import pandas as pd

from corpuscope.core.output.outputs import SHEETS
from corpuscope.core.write.csv_table import csv_text
from corpuscope.core.write.workbook import entry_workbook
from corpuscope.screening.ledger import marks
from corpuscope.screening.ledger.fold import Ledger
from corpuscope.screening.ledger.team import shares
from corpuscope.screening.sheets import columns, sheet
from corpuscope.screening.sheets.ris import ris_record
from corpuscope.screening.sheets.tool_notes import ASREVIEW_LABELS, decision_notes

# The cell to fill in comes first, and stays in view.
FIRST = ["rank", "decision", "title", "abstract", "reason", "note"]
WIDTHS = {"rank": 7, "decision": 10, "title": 36, "abstract": 110, "reason": 22, "note": 30, columns.TWIN: 18}
ADDED_WIDTH = 30
READING = [
    "Read from the top, without skipping, and pick include, exclude or maybe in the yellow column. A maybe goes on "
    "to full text. A `reason` for an exclusion is counted in the PRISMA diagram.",
    "`screen` is TRUE above the cut-off. Where `has_abstract` is FALSE, the record was ranked by its title alone.",
    "A new review has no cut-off and no `probability`, since there are no past decisions to test the ranker on.",
    "Save a copy, and run the same command again with --decisions YOUR_COPY.xlsx. The rest is ranked anew, and "
    "the report says whether you may stop.",
    "The next sheet carries your decisions over at its top, so it is the only one to pass back. You may change them.",
    "Add any columns of your own. They carry over too.",
    "Leave `list_version`, `round`, `stamp` and `votes` as they are. They say when each decision was made.",
]
BLIND = "This sheet shows only the decisions of {}. Everyone's latest sheet is passed back together."
SETTLING = [
    "The screeners disagree on these records. Until you pick a decision in the yellow column, each counts as a maybe.",
    "Save a copy, and add it to --decisions, beside the screeners' sheets. Their own decisions stay as they are.",
    "The next sheet of conflicts carries over what you have settled, at its end.",
]
MERGING = [
    "Each row is a pair of records. Pick yes to merge a pair that was kept apart, or no to undo a merge.",
    "Save a copy, and pass it with --merges YOUR_COPY.xlsx from now on. The next such sheet carries your answers over.",
    "Undoing a merge adds a record to the list, which restarts the stopping test. So do that before you screen.",
]


def full_list(ranking: pd.DataFrame, records: pd.DataFrame, possible: pd.DataFrame) -> pd.DataFrame:
    ranked = ranking.merge(records, on="id", how="left", validate="1:1")
    return ranked.assign(**{columns.TWIN: sheet.twin_marks(ranked, possible)})


def ranked_files(ranked: pd.DataFrame, ledger: Ledger, notice: str) -> dict[str, bytes]:
    """By their names."""
    table, fields = sheet.whole_list(ranked, ledger), sheet.original_fields(ranked.fields)
    ris = "".join(
        ris_record(row, json.loads(row["fields"]), was_ris=row["format"] == "RIS", decided=_notes(row["id"], ledger))
        for row in ranked.to_dict("records")
    )
    return {
        SHEETS["ranked_csv"]: ranked_csv(table, fields),
        SHEETS["ranked"]: _workbook(table, fields, "Ranked", [notice, *READING]),
        SHEETS["ranked_ris"]: ris.encode(),
    }


def ranked_csv(table: pd.DataFrame, fields: pd.DataFrame) -> bytes:
    labels = {columns.ASREVIEW: table.decision.map(ASREVIEW_LABELS)} if (table.decision != "").any() else {}
    return csv_text(table.assign(**labels).join(fields)).encode()


def _notes(id: str, ledger: Ledger) -> list[str]:
    listed = ledger.marks.get(id, [])
    settled = marks.settlement(listed)
    return decision_notes(marks.outcome(listed), [settled] if settled else marks.votes(listed))


def team_files(ranked: pd.DataFrame, ledger: Ledger, notice: str) -> dict[str, bytes]:
    """A blind sheet for each screener, and the conflicts. The exports' own fields may hold earlier decisions."""
    if len(ledger.screeners) < 2:
        return {}
    files: dict[str, bytes] = {}
    for name, ids in shares(ledger, ranked.id.tolist()).items():
        table, file = sheet.blind_list(ranked[ranked.id.isin(ids)], ledger, name), f"ranked_for_{marks.slug(name)}"
        while f"{file}.xlsx" in files:
            file += "_"
        files[f"{file}.xlsx"] = _workbook(table, None, "Ranked", [notice, BLIND.format(name), *READING])
    if len(conflicts := sheet.conflict_list(ranked, ledger)):
        files["conflicts.xlsx"] = _workbook(conflicts, None, "Conflicts", [notice, *SETTLING])
    return files


def _workbook(table: pd.DataFrame, fields: pd.DataFrame | None, name: str, instructions: Sequence[str]) -> bytes:
    theirs = [column for column in table if column not in sheet.OURS and column != columns.LIST_VERSION]
    votes = [column for column in theirs if column.startswith(columns.BY)]
    twins = [columns.TWIN] if (table[columns.TWIN] != "").any() else []
    order = [
        *FIRST[:2],
        *votes,
        *twins,
        *FIRST[2:],
        *theirs,
        "screener",
        "probability",
        "screen",
        "has_abstract",
        *table,
    ]
    table = table[[column for column in dict.fromkeys(order) if column in table]]
    return entry_workbook(
        table if fields is None else table.join(fields),
        sheet_name=name,
        entry_column="decision",
        choices=marks.DECISIONS,
        instructions=instructions,
        widths=dict.fromkeys(theirs, ADDED_WIDTH) | dict.fromkeys(votes, 16) | WIDTHS,
        row_height=45,
        whole=["abstract", "title", *votes, *twins],
        typed=[*columns.ENTERED, *theirs],
    )


def merges_workbook(rulings: pd.DataFrame, notice: str) -> bytes:
    prose = ["reason", "title", "other_title", "citation", "other_citation"]
    return entry_workbook(
        rulings[list(dict.fromkeys(["same", *prose, *rulings]))],
        sheet_name="Pairs",
        entry_column="same",
        choices=["yes", "no"],
        instructions=[notice, *MERGING],
        widths=dict.fromkeys(prose, 40) | {"same": 8, "reason": 24},
        row_height=30,
        whole=prose,
    )


def ranked_overview(ranked: pd.DataFrame) -> pd.DataFrame:
    """The list as the report shows it."""
    return ranked[["rank", "id", "title", "year", "probability", "screen", "has_abstract", "decision"]]
