"""Files that say something about the rows of a data set, which they name by id."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from corpuscope.audit.data.labels.spelling import document_key
from corpuscope.audit.data.read.columns import USUAL_NAMES
from corpuscope.core.errors import InputError, listing, quoted
from corpuscope.core.files.source import SourceFile
from corpuscope.core.files.spreadsheet_text import unguard
from corpuscope.core.tables import read_table
from corpuscope.core.tables.table import Table, cell_text, column_key


def texts_of(table: Table, column: str | None) -> list[str]:
    return [unguard(cell_text(cells.get(column or ""))) for _, cells in table.rows]


def read_columns(file: Path, *, required: Sequence[str], optional: Sequence[str]) -> pd.DataFrame:
    """As text, with each row's `place`. An optional column that the file lacks is empty."""
    table = read_table(SourceFile.open(file), set(map(column_key, [*required, *optional])))
    columns = {name: next(iter(table.named({column_key(name)})), None) for name in optional}
    columns |= {name: table.find(name) for name in required}
    texts = {name: texts_of(table, column) for name, column in columns.items()}
    return pd.DataFrame(texts | {"place": [row.place for row in table.rows]}, dtype="str")


def key_columns(name: str, columns: Sequence[str]) -> tuple[str, str | None]:
    """The column of ids, and that of documents if there is one."""
    id, document = (
        next((column for tier in USUAL_NAMES[role] for column in columns if column_key(column) in tier), None)
        for role in ("id", "document")
    )
    if id is None:
        raise InputError(f"{name}: no `id` column among {listing(columns)}. Add one with the ids of your rows.")
    return id, document


def find_rows(name: str, given: pd.DataFrame, rows: pd.DataFrame, needed: np.ndarray | bool = True) -> np.ndarray:
    """For each of `rows`, its position in `given` or -1. Both have `id` and `document`, which may be empty."""
    keys = ["document", "id"] if rows.id.duplicated().any() else ["id"]
    if len(again := rows[rows.duplicated(keys)]) or (len(keys) > 1 and (given.document == "").all()):
        remedy = "Give each row an id of its own." if len(again) else "Add a `document` column to this file."
        raise InputError(
            f"{name}: several rows of your data have the id {quoted(rows.id[rows.id.duplicated()].iloc[0])}. {remedy}"
        )
    theirs, ours = (pd.MultiIndex.from_frame(frame[keys].map(document_key)) for frame in (given, rows))
    if theirs.has_duplicates:
        raise InputError(f"{name}: the id {quoted(given.id[theirs.duplicated()].iloc[0])} comes twice. Keep one.")
    found = theirs.get_indexer(ours)
    if len(lacking := rows.id[(found < 0) & needed]):
        raise InputError(
            f"{name}: {len(lacking):,} of your rows are missing, with the ids {listing(lacking, 3)}. Add them; "
            f"the file's own ids start with {listing(given.id[:2])}."
        )
    return found
