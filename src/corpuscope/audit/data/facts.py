"""What is known of a data set once it has been read."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np

from corpuscope.audit.data.corpus import membership
from corpuscope.audit.label_kind import OneLabel, label_kind
from corpuscope.audit.stats import metrics
from corpuscope.core.job import InputFile
from corpuscope.journal.account import JournalFacts

if TYPE_CHECKING:
    import pandas as pd

_BY_CLASS = {
    "labels",
    "scores",
    "classes",
    "agreement",
    "comparison_by_class",
    "homogeneity",
    "confusion",
    "machine_classes",
}


@dataclass(frozen=True)
class CorpusFacts:
    """These travel with the corpus table. They leave out the pool, so that adding one retrains nothing."""

    classes: list[str]
    documents: int  # 0 if the rows have none
    notice: str
    # For multi-label data, each set of labels that occurs, with the numbers of its classes. A row's `label` then
    # numbers these sets.
    sets: dict[str, list[int]] = field(default_factory=dict)
    split: Literal["ours", "column", "test files", "earlier folds"] = "ours"
    fold_names: list[str] = field(default_factory=list)
    rows_in_files: int = 0  # labelled or not
    scale: list[str] = field(default_factory=list)  # the classes in their order, if they have one
    earlier_model: str = ""  # whose predictions came with the folds of an earlier run
    splitter: str = ""  # the language for which corpuscope cut the sentences, if it did
    has_ids: bool = False  # of the user's own
    ties: int = 0  # rows that are only tested, as `ties.py` describes

    @property
    def multi_label(self) -> bool:
        return bool(self.sets)

    @cached_property
    def names(self) -> np.ndarray:
        """What each number in the `label` column stands for."""
        return np.array(list(self.sets) or self.classes, dtype=object)

    @cached_property
    def membership(self) -> np.ndarray | None:
        return membership(self.sets, len(self.classes))

    def truth(self, labels: np.ndarray) -> np.ndarray:
        """Labels as models predict them: class numbers, or (rows, classes) booleans for multi-label data."""
        return labels if self.membership is None else self.membership[labels]

    @property
    def in_order(self) -> list[str]:
        """For showing. Models keep to `classes`, so that naming a scale changes no score."""
        return [name for name in self.scale if name in self.classes] or self.classes

    def by_class(self, name: str, table: "pd.DataFrame") -> "pd.DataFrame":
        """With its rows in the scale's order, if it is a table of classes."""
        if not (self.scale and name.rpartition("/")[2] in _BY_CLASS and len(table)):
            return table
        place, outer = {label: n for n, label in enumerate(self.scale)}, list(table)[: list(table).index("label")]
        keys = [
            table[column].map(place).fillna(-1) for column in ("neighbour", "predicted", "label") if column in table
        ]
        return table.iloc[np.lexsort([*keys, *([table.groupby(outer, sort=False).ngroup()] if outer else [])])]

    def distance(self, truth: np.ndarray, predicted: np.ndarray) -> float:
        """The mean number of steps on the scale. An answer that is no class is as far off as any could be."""
        steps = np.array([self.scale.index(name) for name in self.classes])
        apart = np.abs(np.subtract.outer(steps, steps))
        apart = np.vstack([apart, np.maximum(steps, len(self.scale) - 1 - steps)])
        return float((apart[predicted] * metrics.marks(truth, len(steps))).sum(axis=1).mean())

    @property
    def kind(self) -> OneLabel:
        return label_kind(self.multi_label)

    def named(self, predicted: np.ndarray) -> np.ndarray:
        return self.kind.named(predicted, self.classes)

    def fold_name(self, folds: np.ndarray) -> np.ndarray:
        """As the user wrote it. The last two serve `VALIDATION` and `TRAINING_ONLY`, which count from the end."""
        return np.array([*self.fold_names, "dev", "train"], dtype=object)[folds]

    @property
    def unit(self) -> str:
        """What a split keeps together, and a size curve adds."""
        return "documents" if self.documents else "texts"


@dataclass(frozen=True)
class FileFacts:
    name: str
    format: str
    encoding: str
    columns: list[str]
    chosen: dict[str, str | None]  # by role, the column that was used


@dataclass(frozen=True, kw_only=True)
class DataFacts:
    rows: int
    documents: int
    pool: int
    corrected: int
    published: str  # which of the paper's data sets it is, if any
    notice: str
    notes: list[str]
    files: list[FileFacts]

    inputs: list[InputFile]
    ties: int = 0  # further texts, on which the annotators tied; they are tested, and not learned from
    adjudicated: int = 0  # tied or unlabelled rows that a correction brought in
    multi_label: bool = False
    vote: str = "majority"
    journal: JournalFacts | None = None
