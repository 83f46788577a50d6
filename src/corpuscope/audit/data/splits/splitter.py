"""Splits: which rows a model learns from, and which it is tested on."""

import hashlib
from collections.abc import Iterator, Sequence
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


def assign_folds(names: Sequence[str], folds: int, seed: int, strata: Sequence[int] | None = None) -> np.ndarray:
    """A fold for each named group. Groups are dealt out in turn, stratum by stratum, so no fold is empty."""
    keys = [hashlib.sha256(f"{seed} {name}".encode()).digest() for name in names]
    order = sorted(range(len(names)), key=lambda group: (strata[group] if strata is not None else 0, keys[group]))
    assigned = np.empty(len(names), dtype=np.int64)
    assigned[order] = np.arange(len(names)) % folds
    return assigned
