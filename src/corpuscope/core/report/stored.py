"""The files that the report job is given, sorted by the data set or collection that they belong to."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from corpuscope.core.figures.manifest import Caption, Figures
from corpuscope.core.storage import records, store


@dataclass(frozen=True)
class Stored:
    """Each list holds the files under `_work/NAME/` that the rule names under that input."""

    name: str
    rows: list[Path]  # a data set's corpus
    facts: list[Path]
    vectors: list[Path]
    findings: list[Path]
    tables: list[Path]
    sheets: list[Path]
    figures: list[Path]
    files: list[Path]

    @classmethod
    def of(cls, name: str, work: Path, files: Mapping[str, list[Path]]) -> "Stored":
        return cls(name, **{key: [f for f in listed if f.is_relative_to(work / name)] for key, listed in files.items()})

    @property
    def figure_folder(self) -> Path:
        return self.figures[0].with_suffix("")

    @property
    def captions(self) -> dict[str, Caption]:
        return records.read_record(self.figures[0], Figures).captions

    @property
    def about_vectors(self) -> dict[str, object]:
        return store.read_table(self.vectors[0], [])[1] if self.vectors else {}
