"""A random sample to check. Each row draws a lot, and the sample of any size is the rows with the lowest lots.

The lots stand in the predicted file, so a sample can be verified after sorting or editing that, and can be extended.
"""

import hashlib

import pandas as pd

from corpuscope.core.write.workbook import entry_workbook

LOT = "lot"
SHOWN = [LOT, "document", "id", "before", "text", "after"]
INSTRUCTIONS = [
    "Give each row its label. `before` and `after` are the sentences around it.",
    "Work from the top, and skip no row, however hard: the rows are in random order, and any first part is a sample.",
    "Save a copy, and pass it to `corpuscope shares` with --checked.",
]


def with_lots(rows: pd.DataFrame, seed: int) -> pd.DataFrame:
    """A lot starts with a letter, so that spreadsheets keep it as text."""
    keys = rows[["document", "id", "text"]]
    copies = keys.groupby(list(keys)).cumcount()
    drawn = (
        hashlib.sha256(repr((seed, *key, copy)).encode())
        for key, copy in zip(keys.to_numpy().tolist(), copies.tolist(), strict=True)
    )
    return rows.assign(**{LOT: [f"x{lot.hexdigest()[:15]}" for lot in drawn]})


def lowest(rows: pd.DataFrame, earlier: pd.DataFrame | None, size: int) -> pd.DataFrame:
    """The sample so far, with no prediction in it."""
    texts = rows.text.where(rows.document != "").groupby(rows.document)
    rows = rows.assign(before=texts.shift(1).fillna(""), after=texts.shift(-1).fillna(""))[SHOWN]
    return pd.concat([earlier, rows]).sort_values(LOT).head(size)


def sample_workbook(sample: pd.DataFrame, classes: list[str], *, multi_label: bool) -> bytes:
    several = ["Join several labels with a semicolon, and write `none` where no label applies."] * multi_label
    return entry_workbook(
        sample,
        sheet_name="To check",
        choices={"label": classes + ["none"] * multi_label},
        instructions=INSTRUCTIONS + several,
        widths={"before": 35, "text": 70, "after": 35, "label": 22, "document": 18},
        row_height=45,
        only_choices=not multi_label,
        whole=["text"],
    )
