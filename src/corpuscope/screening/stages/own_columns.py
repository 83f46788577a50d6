"""What people have filed beside a record, which travels with it into the database and next year's history."""

import json
import re
from collections import defaultdict
from functools import cache
from itertools import compress

import numpy as np
import pandas as pd

from corpuscope.core.tables.table import column_key
from corpuscope.screening.duplicates.regrouping import COPIES, DISTINCT
from corpuscope.screening.records.collection import HISTORY
from corpuscope.screening.records.decisions import USUAL_NAMES
from corpuscope.screening.records.formats.columns import HEADER_NAMES
from corpuscope.screening.records.model import PARTS
from corpuscope.screening.sheets import columns, sheet
from corpuscope.screening.stages.review import Review
from corpuscope.screening.stages.rules import JOIN, cells_of

CARRIED = ["full_text", "full_text_reason", "study", "added"]
LABELS = "labels"  # Rayyan's
_OURS = {
    *map(column_key, (*PARTS, *sheet.OURS, *CARRIED, COPIES, DISTINCT, columns.LIST_VERSION)),
    *USUAL_NAMES,
    *HEADER_NAMES,
}
_RAYYAN_LABELS = re.compile(r"RAYYAN-LABELS:\s*(.*?)\s*(?:\||</|$)")


def _own_names(records: pd.DataFrame, codes: list[str]) -> list[str]:
    """The columns of a history that is a table, but for those that hold the citation or the decision."""
    taken, is_own = _OURS | set(map(column_key, codes)), defaultdict[str, list[bool]](list)
    is_past, parts = ((records.role == HISTORY) & records.is_table).tolist(), [records[part].array for part in PARTS]
    for row, fields in compress(enumerate(records.fields.tolist()), is_past):
        for name, value in json.loads(fields):
            if len(is_own[name]) < 200 and value and _key(name) not in taken and not name.startswith("source:"):
                is_cited = any(" ".join(value.split()) == part[row] for part in parts)
                is_own[name].append(not is_cited and "RAYYAN-" not in value)
    return [name for name, own in is_own.items() if 2 * sum(own) > len(own)]


def filed(records: pd.DataFrame, rows: pd.DataFrame, review: Review, added: dict[str, str]) -> pd.DataFrame:
    """For these `rows` of the records: the codes, the user's own columns and `CARRIED`. `added` is by id."""
    ids, codes = rows.id.tolist(), list(review.coding)
    names = [*codes, *_own_names(records, codes), *CARRIED]
    keys = {column_key(name): name for name in names}
    table: dict[str, list[str]] = {name: [""] * len(ids) for name in names}
    for row, fields in enumerate(written := rows.fields.tolist()):
        for name, value in json.loads(fields):
            if value and (column := keys.get(_key(name))):
                table[column][row] = JOIN.join(filter(None, [table[column][row], value]))
    today = {name: cells.tolist() for name, cells in sheet.own_columns(rows.id, review.screening).items()}
    today |= {name: [review.codes_of(id, name) for id in ids] for name in codes}
    sought = set(review.sought) if review.has_full_text else set()
    today["full_text"] = [review.full_text_of(id) if id in sought else "" for id in ids]
    today["full_text_reason"] = [mark.reason if (mark := review.full_text.finished.get(id)) else "" for id in ids]
    today |= {"study": list(map(review.study_of, ids)), "added": [added.get(id, "") for id in ids]}
    if any(labels := [found[1] if (found := _RAYYAN_LABELS.search(_notes(fields))) else "" for fields in written]):
        today[LABELS] = labels
    for name, cells in today.items():
        table[name] = [new or old for new, old in zip(cells, table.get(name, cells), strict=True)]
    return pd.DataFrame(
        {name: table[name] for name in [*(n for n in table if n not in CARRIED), *CARRIED]},
        index=rows.index,
        dtype="str",
    )


_key = cache(column_key)


def beside(table: pd.DataFrame, own: pd.DataFrame) -> pd.DataFrame:
    return table.join(own.rename(columns={name: f"{name} (own)" for name in table}))


def _notes(fields: str) -> str:
    return " | ".join(value for _, value in json.loads(fields)) if "RAYYAN-LABELS" in fields else ""


def past_inclusions(records: pd.DataFrame) -> pd.DataFrame:
    """Without those that an earlier year left out at full text, or had not decided there."""
    past = records[(records.role == HISTORY) & (records.status == "kept") & records.included.fillna(False)]
    return past[np.array([cell in ("", "include") for cell in cells_of(past.fields, "full_text")], bool)]
