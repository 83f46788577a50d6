"""The CSV files of a run, out and back in."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from corpuscope.core.files.spreadsheet_text import MAY_NEED_A_GUARD, guard, unguard

MANY_ROWS = 2_000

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
    if len(frame) > MANY_ROWS and frame.shape[1] > 1 and (frame.dtypes == "str").all():
        cells = [_quoted(column) for _, column in frame.items()]
        lines = pc.binary_join_element_wise(*cells, pa.scalar(",", cells[0].type)).to_pylist()
        return csv_text(frame[:0], header=header) + "\n".join([*lines, ""])
    guarded = frame.rename(columns=guard)
    for column in guarded.select_dtypes(["object", "str"]):
        guarded[column] = guarded[column].map(lambda value: guard(value) if isinstance(value, str) else value)
    return guarded.to_csv(index=False, header=header, float_format="%.10g", lineterminator="\n")


def _quoted(column: pd.Series) -> pa.Array:
    """As `guard` and Python's csv module would write it, but Arrow finds the few cells that need care."""
    cells = pa.array(column.fillna(""), pa.large_string())
    cells = cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells
    risky = pc.match_substring_regex(cells, MAY_NEED_A_GUARD)
    cells = pc.replace_with_mask(cells, risky, pa.array(map(guard, cells.filter(risky).to_pylist()), cells.type))
    quote, nothing = (pa.scalar(text, cells.type) for text in ('"', ""))
    in_quotes = pc.binary_join_element_wise(quote, pc.replace_substring(cells, '"', '""'), quote, nothing)
    return pc.if_else(pc.match_substring_regex(cells, '[",\r\n]'), in_quotes, cells)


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
