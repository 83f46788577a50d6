"""The pieces that a section of the page is made of: text, tables and figures."""

import base64
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pandas as pd

from corpuscope.write.csv_table import csv_text, read_own_csv

MAX_ROWS = 100
MAX_CELL_CHARACTERS = 400
PROSE_COLUMNS = {"text", "other_text", "title", "duplicate_title", "reason", "The paper", "This run"}

Block = dict[str, Any]


@dataclass
class Section:
    key: str
    title: str
    blocks: list[Block] = field(default_factory=list)


def text(*sentences: str) -> list[Block]:
    return [{"kind": "text", "text": " ".join(filter(None, sentences))}] if any(sentences) else []


def data_url(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def table(frame: pd.DataFrame, caption: str, *, name: str, link: str = "", most: int = MAX_ROWS) -> list[Block]:
    """Columns that are wholly empty are left out, and so is an empty table."""
    shown = frame.head(most)
    shown = shown.loc[:, [bool((shown[column].notna() & (shown[column] != "")).any()) for column in shown]]
    if shown.empty:
        return []
    numeric = [shown[column].dtype.kind in "iuf" for column in shown]
    return [
        {
            "kind": "table",
            "caption": caption
            + (f" The first {most:,} of {len(frame):,} rows are shown." if len(frame) > most else ""),
            "columns": [
                {
                    "name": column.replace("_", " "),
                    "style": "number" if number else "prose" if column in PROSE_COLUMNS else "",
                }
                for column, number in zip(shown, numeric, strict=True)
            ],
            "rows": [list(map(_cell, shown.columns, row)) for row in shown.itertuples(index=False)],
            "download": data_url(csv_text(shown).encode("utf-8-sig"), "text/csv"),
            "name": name,
            "link": link,
        }
    ]


def _cell(column: str, value: object) -> str:
    if value is None or value != value:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float) and column == "year":
        return f"{value:.0f}"
    if isinstance(value, int | float):
        return f"{value:,}" if isinstance(value, int) else f"{value:.3f}"
    return str(value) if len(str(value)) <= MAX_CELL_CHARACTERS else str(value)[:MAX_CELL_CHARACTERS] + "…"


@dataclass
class Results:
    """One data set's folder, as a source of blocks."""

    folder: Path
    facts: dict[str, Any]

    def link(self, file: str) -> str:
        return f"{quote(self.folder.name, safe='')}/{quote(file)}"

    def table(self, name: str, caption: str, columns: list[str] | None = None, most: int = MAX_ROWS) -> list[Block]:
        file = self.facts["sheets"].get(f"{name}_csv") or (name in self.facts["tables"] and f"{name}.csv")
        if not file:
            return []
        frame = read_own_csv(self.folder / file)
        frame = frame[[column for column in columns if column in frame]] if columns else frame
        return table(frame, caption, name=name, link=self.link(file), most=most)

    def figures(self, *starts: str) -> list[Block]:
        return [
            self.facts["figures"][name]
            | {"kind": "figure", "name": name}
            | {"png": data_url((self.folder / "figures" / f"{name}.png").read_bytes(), "image/png")}
            | {"pdf": data_url((self.folder / "figures" / f"{name}.pdf").read_bytes(), "application/pdf")}
            for start in starts
            for name in self.facts["figures"]
            if name.startswith(start)
        ]

    def claims(self) -> list[Block]:
        frame = pd.DataFrame(self.facts["claims"], columns=["The paper", "This run"])
        return table(frame, "What the paper claims, beside what this run found.", name="claims")

    def sheets(self) -> list[Block]:
        files = [{"name": file, "link": self.link(file)} for file in self.facts["sheets"].values()]
        return [{"kind": "files", "files": files}] if files else []
