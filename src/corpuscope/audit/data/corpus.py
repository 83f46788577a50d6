"""The numbers that studies work on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from corpuscope.audit.data.splits.splitter import Splitter
from corpuscope.core.storage import store
from corpuscope.models.base import Rows


class StoredTexts(Sequence[str]):
    """A table's texts, read on first use. The network never asks for them."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def _texts(self) -> list[str]:
        return store.read_table(self.path, ["text"])[0]["text"].to_pylist()

    def __getitem__(self, index: Any) -> Any:
        return self._texts[index]

    def __len__(self) -> int:
        return len(self._texts)


def membership(sets: Mapping[str, list[int]], classes: int) -> np.ndarray | None:
    return np.array([np.isin(np.arange(classes), members) for members in sets.values()]) if sets else None


@dataclass(frozen=True)
class Corpus:
    labels: np.ndarray  # (rows,) class numbers, or for multi-label data those of the sets of labels
    groups: np.ndarray  # (rows,) the document, or without documents the text; copies share a number
    folds: np.ndarray  # (rows,) as `Splitter` takes them
    classes: int
    vectors: np.ndarray  # (rows, width)
    texts: Sequence[str] = ()
    positions: np.ndarray | None = None  # (rows,) the place in the document
    membership: np.ndarray | None = None  # (sets, classes) booleans, for multi-label data
    labelled: np.ndarray | bool = True  # (rows,) false where the annotators tied, and the label means nothing
    names: Sequence[str] = ()  # of the classes

    @classmethod
    def load(cls, corpus: Path, vectors: Path) -> "Corpus":
        columns = ["label", "group", "fold", "position"]
        table, facts = store.read_table(corpus, columns)
        labels, groups, folds, positions = (store.integers(table[name]) for name in columns)
        values = store.read_vectors(vectors)[0]
        classes = len(facts["classes"])
        sets = membership(facts.get("sets", {}), classes)
        labelled = store.integers(store.read_table(corpus, ["tied"])[0]["tied"]) == 0 if facts.get("ties") else True
        return cls(
            labels, groups, folds, classes, values, StoredTexts(corpus), positions, sets, labelled, facts["classes"]
        )

    @property
    def labelled_rows(self) -> np.ndarray:
        return np.flatnonzero(np.broadcast_to(self.labelled, self.labels.shape))

    def without_ties(self) -> "Corpus":
        if self.labelled is True:
            return self
        kept, rows = self.labelled_rows, self.rows
        arrays = {name: getattr(self, name)[kept] for name in ("labels", "groups", "folds", "vectors")}
        texts = [rows.texts[row] for row in kept.tolist()]
        return replace(self, **arrays, texts=texts, positions=rows.positions[kept], labelled=True)

    @property
    def distinct_labels(self) -> int:
        return self.classes if self.membership is None else len(self.membership)

    def for_models(self, labels: np.ndarray) -> np.ndarray:
        """Multi-label models learn from (rows, classes) booleans."""
        return labels if self.membership is None or labels.ndim == 2 else self.membership[labels]

    @property
    def splitter(self) -> Splitter:
        return Splitter(self.folds, self.labelled)

    @property
    def rows(self) -> Rows:
        """What a model may see of every row: all but its label."""
        if self.positions is None or not self.positions.any():
            return Rows(self.texts, self.vectors, self.groups, np.zeros_like(self.groups))
        starts = (np.diff(self.groups) != 0) | (np.diff(self.positions) <= 0)
        return Rows(self.texts, self.vectors, np.append(0, starts.cumsum()), self.positions, self.groups)
