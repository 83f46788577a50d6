"""The files that screeners fill in, and those that other tools read."""

import json
from collections.abc import Sequence

import pandas as pd

from corpuscope.core.output.outputs import SHEETS
from corpuscope.core.write.csv_table import csv_text
from corpuscope.core.write.workbook import entry_workbook
from corpuscope.journal.writing import slug
from corpuscope.screening.ledger import marks
from corpuscope.screening.ledger.ledger import Ledger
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
    "the report says whether you may stop. The journal keeps your decisions from then on.",
    "The next sheet carries your decisions over at its top. You may change them, or empty a cell to take one back.",
    "Add any columns of your own. They carry over too.",
    "Leave `list_version`, `round`, `stamp` and `votes` as they are. They say when each decision was made.",
]
BLIND = "This sheet shows only the decisions of {}."
SETTLING = [
    "The screeners disagree on these records. Until you pick a decision in the yellow column, each counts as a maybe.",
    "Save a copy, and pass it with --decisions. The screeners' own decisions stay as they are.",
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


def ranked_files(ranked: pd.DataFrame, ledger: Ledger, notice: str, reasons: Sequence[str] = ()) -> dict[str, bytes]:
    """By their names."""
    table, fields = sheet.whole_list(ranked, ledger), sheet.original_fields(ranked.fields)
    own = sheet.own_columns(ranked.id, ledger).to_dict("index")
    ris = "".join(
        ris_record(
            row,
            json.loads(row["fields"]),
            was_ris=row["format"] == "RIS",
            decided=_notes(row["id"], ledger),
            own=own.get(index),
        )
        for index, row in ranked.to_dict("index").items()
    )
    return {
        SHEETS["ranked_csv"]: ranked_csv(table, fields),
        SHEETS["ranked"]: _workbook(table, fields, "Ranked", [notice, *READING], reasons),
        SHEETS["ranked_ris"]: ris.encode(),
    }


def ranked_csv(table: pd.DataFrame, fields: pd.DataFrame) -> bytes:
    labels = {columns.ASREVIEW: table.decision.map(ASREVIEW_LABELS)} if (table.decision != "").any() else {}
    return csv_text(table.assign(**labels).join(fields)).encode()


def _notes(id: str, ledger: Ledger) -> list[str]:
    listed = ledger.marks.get(id, [])
    settled = marks.settlement(listed)
    return decision_notes(marks.outcome(listed), [settled] if settled else marks.votes(listed))


def team_files(ranked: pd.DataFrame, ledger: Ledger, notice: str, reasons: Sequence[str] = ()) -> dict[str, bytes]:
    """A blind sheet for each screener, and the conflicts. The exports' own fields may hold earlier decisions."""
    if len(ledger.screeners) < 2:
        return {}
    files: dict[str, bytes] = {}
    for name, ids in shares(ledger, ranked.id.tolist()).items():
        table, file = sheet.blind_list(ranked[ranked.id.isin(ids)], ledger, name), f"ranked_for_{slug(name)}"
        while f"{file}.xlsx" in files:
            file += "_"
        files[f"{file}.xlsx"] = _workbook(table, None, "Ranked", [notice, BLIND.format(name), *READING], reasons)
    if len(conflicts := sheet.conflict_list(ranked, ledger)):
        files["conflicts.xlsx"] = _workbook(conflicts, None, "Conflicts", [notice, *SETTLING], reasons)
    return files


def _workbook(
    table: pd.DataFrame, fields: pd.DataFrame | None, name: str, instructions: Sequence[str], reasons: Sequence[str]
) -> bytes:
    theirs = [column for column in table if column not in sheet.OURS and column != columns.LIST_VERSION]
    votes = [column for column in theirs if column.startswith(columns.BY)]
    twins = [name for name in (columns.RETRACTED, columns.TWIN) if name in table and (table[name] != "").any()]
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
        choices={"decision": marks.DECISIONS} | ({"reason": reasons} if reasons else {}),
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
        choices={"same": ["yes", "no"]},
        instructions=[notice, *MERGING],
        widths=dict.fromkeys(prose, 40) | {"same": 8, "reason": 24},
        row_height=30,
        whole=prose,
    )


def ranked_overview(ranked: pd.DataFrame, ledger: Ledger) -> pd.DataFrame:
    """What is left to read, as the report shows it. In a team, a probability would give away a colleague's decision."""
    shown = ["rank", "id", "title", "year", *["probability"] * (len(ledger.screeners) < 2), "screen", "has_abstract"]
    return ranked.loc[~ranked.id.isin(ledger.finished), shown]
