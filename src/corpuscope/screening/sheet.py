"""The ranked list as the curator sees it."""

import json

import pandas as pd

COLUMNS = [
    "rank",
    "id",
    "title",
    "probability",
    "screen",
    "decision",
    "has_abstract",
    "abstract",
    "authors",
    "year",
]
COLUMNS += ["journal", "volume", "issue", "pages", "doi", "pmid", "file"]
# In the workbook the cell to fill in comes first, and stays in view.
WORKBOOK_START = ["rank", "decision", "title", "abstract", "probability", "screen", "has_abstract"]
WIDTHS = {"rank": 7, "title": 45, "abstract": 110}
INSTRUCTIONS = [
    "Read from the top, without skipping, and pick include or exclude in the yellow column.",
    "`screen` is TRUE above the cut-off. Where `has_abstract` is FALSE, the record was ranked by its title alone.",
    "Save a copy, and run the same command again with --decisions YOUR_COPY.xlsx. The rest is ranked anew, and "
    "the report says whether you may stop.",
    "The next sheet carries your decisions over at its top, so it is the only one to pass back.",
]


def original_fields(fields: pd.Series) -> pd.DataFrame:
    """Every field of the exports, as `source:NAME`. Repeated fields are joined with semicolons."""
    rows = []
    for written in fields:
        row: dict[str, list[str]] = {}
        for name, value in json.loads(written):
            row.setdefault(f"source:{name}", []).append(value)
        rows.append({name: "; ".join(filter(None, values)) for name, values in row.items()})
    return pd.DataFrame(rows, index=fields.index).fillna("")
