"""The files under `_work/` that the report is made from."""

from dataclasses import dataclass
from pathlib import Path

from corpuscope.core.config import Location
from corpuscope.core.figures.manifest import Caption, Figures
from corpuscope.core.storage import records, store


@dataclass(frozen=True)
class Stored:
    """Those of one data set or collection."""

    rows: list[Location]  # a data set's corpus, and the account of it
    vectors: list[Location]
    findings: list[Location]
    tables: list[Location]
    kept: list[Location]  # tables that are not published
    sheets: list[Location]  # files, or a folder of them
    figures: list[Location]
    files: list[Location]

    @property
    def figure_folder(self) -> Path:
        return self.figures[0].with_suffix("")

    @property
    def captions(self) -> dict[str, Caption]:
        return records.read_record(self.figures[0], Figures).captions

    @property
    def about_vectors(self) -> dict[str, object]:
        return store.read_table(self.vectors[0], [])[1] if self.vectors else {}
