"""Splits: which rows a model learns from, and which it is tested on."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

# In place of a fold number, for rows that are never tested.
TRAINING_ONLY, VALIDATION = -1, -2


class Split(NamedTuple):
    train: np.ndarray  # row numbers, with the validation rows among them
    test: np.ndarray


@dataclass(frozen=True)
class Splitter:
    """Like scikit-learn's `PredefinedSplit`, which a training job cannot afford to import."""

    folds: np.ndarray  # (rows,) the split that tests each row
    labelled: np.ndarray | bool = True  # (rows,) whether a model may learn from it

    def get_n_splits(self) -> int:
        return int(self.folds.max()) + 1

    def split(self) -> Iterator[Split]:
        return map(self.nth, range(self.get_n_splits()))

    def nth(self, fold: int) -> Split:
        return Split(np.flatnonzero((self.folds != fold) & self.labelled), np.flatnonzero(self.folds == fold))

    @property
    def validation(self) -> np.ndarray:
        return np.flatnonzero((self.folds == VALIDATION) & self.labelled)
