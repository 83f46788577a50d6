"""The CSV files of a run, out and back in."""

from itertools import chain
from pathlib import Path

import pandas as pd

from corpuscope.core.files.spreadsheet_text import guard, unguard

BLOCK_ROWS = 2_000  # that are held as Python's strings at a time

# Columns that are text even when they look like numbers (`007`) or like missing values (`NA`).
TEXT_COLUMNS = {
    "id",
    "document",
    "text",
    "label",
    "neighbour",
    "suggested",
    "predicted",
    "confused_with",
    "title",
}
TEXT_COLUMNS |= {"duplicate_of", "duplicate_title", "other_id", "other_document", "other_label", "other_text"}
TEXT_COLUMNS |= {
    "update",
    "file",
    "place",
    "reason",
    "abstract",
    "authors",
    "journal",
    "doi",
    "pmid",
    "decision",
}
TEXT_COLUMNS |= {"time", "person", "field", "value", "study", "full_text", "query", "date", "group", "machine"}
TEXT_COLUMNS |= {"volume", "issue", "pages"}
TEXT_COLUMNS |= {"model", "best_model", "train", "test", "text_key", "annotator", "other", "others", "vote", "votes"}
TEXT_COLUMNS |= {"adjudicated", "before", "after"}
TEXT_COLUMNS |= {"screener", "note", "other_title", "citation", "other_citation", "copy_keys", "distinct_keys"}
# The ranked list has the screeners' own columns, under any name. There, all but these are text.
NOT_TEXT_IN_THE_LIST = {"rank", "probability", "screen", "has_abstract", "year", "round", "asreview_label"}


ALL_TEXT = ("corrected", "database", "coding")  # these tables have the user's own columns


def csv_text(frame: pd.DataFrame, *, header: bool = True) -> str:
    """Python's writer is slow on long texts, and before 3.13 it lets a carriage return split a row."""
    blocks = (frame.iloc[start : start + BLOCK_ROWS] for start in range(0, len(frame), BLOCK_ROWS))
    rows = (row for block in blocks for row in zip(*(_cells(column) for _, column in block.items()), strict=True))
    return "".join([(",".join(row) or '""') + "\n" for row in chain([map(_cell, frame)] * header, rows)])


def _cells(column: pd.Series) -> list[str]:
    written = "{:.10g}".format if column.dtype.kind == "f" else _cell
    values = zip(column.tolist(), column.isna().tolist(), strict=True)
    return ["" if is_missing else written(value) for value, is_missing in values]


def _cell(value: object) -> str:
    if not isinstance(value, str):
        return _quoted(str(value))
    return _quoted(guard(value)) if value else ""


def _quoted(text: str) -> str:
    if "," in text or '"' in text or "\n" in text or "\r" in text:
        return '"' + text.replace('"', '""') + '"'
    return text


def read_csv(path: Path) -> pd.DataFrame:
    """Empty text is "", and an empty number is NaN."""
    header = pd.read_csv(path, nrows=0).columns
    text = [column for column in header if column in TEXT_COLUMNS or column.startswith("source:")]
    text = list(header) if path.stem.partition("-")[0] in ALL_TEXT else text
    if {"rank", "decision", "has_abstract"} <= set(header):
        text = [column for column in header if column not in NOT_TEXT_IN_THE_LIST]
    missing = {column: [""] for column in header if column not in text}
    frame = pd.read_csv(path, dtype=dict.fromkeys(text, "str"), keep_default_na=False, na_values=missing)
    return frame.assign(**{column: frame[column].map(unguard).astype("str") for column in text})
