"""What a ranker is given, and what it provides."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np


@dataclass(frozen=True)
class Texts:
    titles: list[str]
    abstracts: list[str]
    vectors: np.ndarray | None = None  # (records, width), for rankers that use an encoder

    @property
    def has_abstract(self) -> np.ndarray:
        return np.array([bool(abstract) for abstract in self.abstracts])


class Scorer(Protocol):
    def __call__(self, rows: np.ndarray, *, titles_only: bool = False) -> np.ndarray:
        """Higher is likelier to be included."""


class Ranker(Protocol):
    @property
    def description(self) -> str: ...

    def fit(self, rows: np.ndarray, included: np.ndarray, worth: np.ndarray | None = None) -> Scorer:
        """`worth` is how much each row counts, where that is not 1."""
