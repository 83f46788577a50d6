"""The user's rows and columns again, in their order, with corrections or predictions."""

import json
from collections.abc import Mapping
from itertools import count
from typing import Any

import pandas as pd

from corpuscope.audit.data.formats.values import parsed
from corpuscope.audit.data.labels.multi_label import separator
from corpuscope.audit.data.read.model import NO_LABEL, SHOWN, Dataset, Example
from corpuscope.core.tables.table import cell_text


def _as_text(value: Any) -> str:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return value if isinstance(value, str) else cell_text(value)


def _frame(rows: list[dict[str, Any]]) -> pd.DataFrame:
    return pd.DataFrame([{name: _as_text(value) for name, value in row.items()} for row in rows], dtype="str").fillna(
        ""
    )


def with_columns(frame: pd.DataFrame, columns: Mapping[str, Any]) -> pd.DataFrame:
    """A name that the user has taken gets a number."""
    free = (
        next(n for n in (name if k == 1 else f"{name}_{k}" for k in count(1)) if n not in frame) for name in columns
    )
    return frame.assign(**dict(zip(free, columns.values(), strict=True)))


def predicted_rows(dataset: Dataset, predictions: pd.DataFrame) -> pd.DataFrame:
    """`predictions` is indexed by the rows' `order`. A row without a text gets none."""
    frame = _frame([written.cells for written, _ in dataset.written])
    found = predictions.reindex([order for _, order in dataset.written])
    return with_columns(frame, {column: found[column].to_numpy() for column in found})


def corrected_rows(dataset: Dataset, corrections: Mapping[Example, str]) -> pd.DataFrame:
    """`original_label` keeps what was there. Annotators' votes stay as they are, and the outcome gets a column."""
    rows = {row.order: row for row in (*dataset.rows, *dataset.tied, *dataset.pool)}
    written = [pair for pair in dataset.written if pair[1] < dataset.rows_in_files or pair[1] in dataset.admitted]
    cells = {cell_text(row.cells.get(row.label_columns[0])) for row, _ in written if row.label_columns}
    usual, mark = written[0][0].label_columns, separator(cells - {NO_LABEL}) or "#"
    has_row_per_label = any(row.continues for row, _ in written)
    has_votes = bool(dataset.votes) or (len(usual) > 1 and not written[0][0].zero_one)
    text = (
        {role: column for role, column in dataset.files[0]["chosen"].items() if role in SHOWN[:3]}
        if dataset.files
        else {}
    )
    changed, original, final = [], [], []
    for source, order in written:
        row, columns = rows.get(order), source.label_columns or usual
        before = "" if row is None or order in dataset.admitted else row.label
        after = corrections.get(row, before) if row else ""
        if after != before and source.continues and not has_votes:  # the passage's first row takes the whole correction
            continue
        new, labels = dict[str, Any](), dataset.sets.get(after, (after,))
        if row and order >= dataset.rows_in_files:  # a pool names its columns as it likes
            own = {column: getattr(row, role) for role, column in text.items() if column}
            source = source._replace(cells={k: v for k, v in source.cells.items() if v != row.text} | own)
        is_written = after != before and not (has_votes and (order in dataset.votes or len(columns) > 1))
        if is_written and written[0][0].zero_one:
            new = {column: int(column in labels) for column in usual}
        elif is_written and len(columns) == 1:
            is_list = has_row_per_label or isinstance(parsed(source.cells.get(columns[0])), list)
            new = {columns[0]: list(labels) if is_list else mark.join(labels) or NO_LABEL}
        changed.append(source.cells | new)
        is_in_one_cell = len(columns) == 1 and not has_row_per_label
        original.append(_as_text(source.cells.get(columns[0])) if is_in_one_cell else before)
        final.append(after)
    outcome = {"label" if len(usual) > 1 and not written[0][0].zero_one else "final_label": final} if has_votes else {}
    return with_columns(_frame(changed), outcome | {"original_label": original})
