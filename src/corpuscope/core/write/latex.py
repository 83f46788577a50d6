"""A table for a manuscript. It needs the booktabs package."""

from collections.abc import Mapping

import pandas as pd
from pylatexenc.latexencode import UnicodeToLatexEncoder

# Letters outside ASCII stay as they are, since today's LaTeX reads UTF-8.
_ENCODER = UnicodeToLatexEncoder(unknown_char_warning=False)


def _escaped(text: str) -> str:
    special = {"|": r"\textbar{}"}
    letters = (special.get(c) or (_ENCODER.unicode_to_latex(c) if c.isascii() else c) for c in " ".join(text.split()))
    return "".join(letters)


def _cell(value: object) -> str:
    if pd.isna(value):
        return "--"
    if isinstance(value, str):
        return f"{{{_escaped(value)}}}"  # or a row that starts with [ or * would alter the line break before it
    return f"{value:,}" if isinstance(value, int) else f"{value:.3f}".replace("-", "$-$")


def latex_table(frame: pd.DataFrame, intervals: Mapping[str, tuple[str, str]], notice: str = "") -> bytes:
    """`intervals` names the two columns that go in brackets after a column's value."""
    cells = frame.astype(object).map(_cell)
    for column, (low, high) in intervals.items():
        cells[column] += (" [" + cells.pop(low) + ", " + cells.pop(high) + "]").where(frame[low].notna(), "")
    cells.columns = [column.replace("_", " ").capitalize().replace("f1", "F1") for column in cells]
    alignment = "".join(
        "r" if frame[c].dtype.kind in "iuf" else "l" for c in frame if all(c not in pair for pair in intervals.values())
    )
    table = cells.style.hide(axis="index").to_latex(hrules=True, column_format=alignment)
    return "".join([*(f"% {line}\n" for line in (r"Needs \usepackage{booktabs}.", notice) if line), table]).encode()
