"""Turn a data set's stored tables, figures and sheets into blocks of the page."""

import base64
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import pandas as pd

from corpuscope.core.figures.manifest import Caption
from corpuscope.core.report.parts import Block, Column, Files, Picture, ShownTable
from corpuscope.core.storage import store

MAX_ROWS, MAX_SEARCHED_ROWS = 100, 10_000
MAX_CELL_CHARACTERS = 400
PROSE_COLUMNS = {"text", "votes", "other_text", "title", "duplicate_title", "reason", "The paper", "This run"}
PROSE_COLUMNS |= {"other_title", "note"}


def data_url(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def table(frame: pd.DataFrame, caption: str, *, name: str, link: str = "", most: int = MAX_ROWS) -> list[Block]:
    """Columns that are wholly empty are left out, and so is an empty table."""
    shown = frame.head(max(most, MAX_SEARCHED_ROWS))
    shown = shown.loc[:, [bool((shown[column].notna() & (shown[column] != "")).any()) for column in shown]]
    if shown.empty:
        return []
    if len(frame) > most:
        caption += f" The first {most:,} of {len(frame):,} rows are shown."
        caption += f" The filter searches the first {len(shown):,}." * (len(frame) > len(shown))
    columns = [Column(column.replace("_", " "), _style(shown[column])) for column in shown]
    rows = [list(map(_cell, shown.columns, row)) for row in shown.itertuples(index=False)]
    return [ShownTable(name, caption, columns, rows[:most], rows[most:], link)]


def _style(column: pd.Series) -> str:
    return "number" if column.dtype.kind in "iuf" else "prose" if column.name in PROSE_COLUMNS else ""


def _cell(column: str, value: object) -> str:
    if value is None or value != value:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float) and column == "year":
        return f"{value:.0f}"
    if isinstance(value, int | float):
        return f"{value:,}" if isinstance(value, int) else f"{value:z.3f}"
    return str(value) if len(str(value)) <= MAX_CELL_CHARACTERS else str(value)[:MAX_CELL_CHARACTERS] + "…"


@dataclass(frozen=True)
class Page:
    """One data set's or collection's files, as a source of blocks. Asked for what is not there, it gives none."""

    name: str
    table_files: Mapping[str, Path]
    figure_folder: Path
    captions: Mapping[str, Caption]
    sheet_names: Mapping[str, str]  # by key, the file name that each sheet is published under

    def link(self, file: str) -> str:
        return f"{quote(self.name, safe='')}/{quote(file)}"

    def path(self, file: str = "") -> str:
        """For a command to type. It starts at the output folder, on whose name no result may depend."""
        return shlex.quote(Path(self.name, file).as_posix())

    def frame(self, name: str) -> pd.DataFrame:
        return store.read_frame(self.table_files[name])[0]

    def table(self, name: str, caption: str, columns: Sequence[str] = (), most: int = MAX_ROWS) -> list[Block]:
        if name not in self.table_files:
            return []
        frame = store.read_table(self.table_files[name], list(columns) or None)[0].to_pandas()
        link = self.link(self.sheet_names.get(f"{name}_csv", f"{name}.csv"))
        return table(frame, caption, name=name, link=link, most=most)

    def figures(self, *names: str) -> list[Block]:
        def picture(name: str) -> Picture:
            png = data_url((self.figure_folder / f"{name}.png").read_bytes(), "image/png")
            pdf = data_url((self.figure_folder / f"{name}.pdf").read_bytes(), "application/pdf")
            return Picture(
                name, self.captions[name].title, self.captions[name].caption, png, pdf, self.link(f"figures/{name}.svg")
            )

        return [picture(name) for name in names if name in self.captions]

    def files(self, *names: str) -> list[Block]:
        return [Files({file: self.link(file) for file in names})]
