"""The database: every inclusion, past and new."""

import json
import re

import pandas as pd

from corpuscope.core.output.outputs import DATABASE
from corpuscope.core.write.csv_table import csv_text
from corpuscope.core.write.workbook import entry_workbook
from corpuscope.screening.duplicates.retractions import RETRACTED
from corpuscope.screening.records.collection import HISTORY
from corpuscope.screening.sheets import columns
from corpuscope.screening.sheets.ris import ris_text, tags_of
from corpuscope.screening.stages.own_columns import beside, filed, past_inclusions
from corpuscope.screening.stages.review import Review
from corpuscope.screening.stages.rules import cells_of, codes_in

CITED = ["id", "title", *columns.CITATION]
ABOUT = "Every inclusion, past and new. Each run writes it anew, so change decisions and codes in their own sheets."


def when_added(records: pd.DataFrame, review: Review, dates: dict[str, str]) -> dict[str, str]:
    """The date of the search that found each new inclusion, or else the number of the update. `dates` is by file."""
    past = cells_of(past_inclusions(records).fields, "added") if review.included else []
    update = 1 + max((int(found[1]) for cell in past if (found := re.fullmatch(r"update (\d+)", cell))), default=0)
    file_of = dict(zip(records.id, records.file, strict=True))
    return {id: dates.get(file_of[id]) or f"update {update}" for id in review.included}


def database_files(records: pd.DataFrame, review: Review, added: dict[str, str], notice: str) -> dict[str, bytes]:
    rows = pd.concat([past_inclusions(records), records[records.id.isin(review.included)]])
    own = filed(records, rows, review, added).drop(columns=["full_text", "full_text_reason"])
    own["retracted"] = (rows.retracted == RETRACTED).map({True: "yes", False: ""})
    table, entries = beside(rows[CITED], own), []
    for record, cells in zip(rows.to_dict("records"), own.to_dict("records"), strict=True):
        tags = tags_of(record, json.loads(record["fields"]), was_ris=record["format"] == "RIS", is_decided=True)
        tags += [("KW", f"{name}: {code}") for name in review.coding for code in codes_in(cells[name])]
        entries.append(
            ris_text(
                [
                    *tags,
                    *(("N1", f"{name}: {cell}") for name, cell in cells.items() if cell and name not in review.coding),
                ]
            )
        )
    book = entry_workbook(
        table,
        sheet_name="Database",
        choices={},
        instructions=[notice, ABOUT],
        widths={"title": 60, "abstract": 60},
        row_height=30,
    )
    return dict(zip(DATABASE.values(), (csv_text(table).encode(), book, "".join(entries).encode()), strict=True))


def retracted_inclusions(records: pd.DataFrame, review: Review) -> list[str]:
    """Their titles. One that the history already marks has been dealt with."""
    flagged = records[records.retracted == RETRACTED]
    past = past_inclusions(flagged[flagged.role == HISTORY])
    new = [title for title, known in zip(past.title, cells_of(past.fields, "retracted"), strict=True) if not known]
    return new + flagged.title[flagged.id.isin(review.sought)].tolist()
