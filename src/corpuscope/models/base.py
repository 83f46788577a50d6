"""What a model is given, and what it provides."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np

from corpuscope.models.parts.blocks import OnDemand

Parameters = dict[str, np.ndarray]  # numeric arrays only, so that a model is stored without pickles


@dataclass(frozen=True)
class Rows:
    """Every row of a data set, sorted by document and then by position, without its label."""

    texts: Sequence[str]
    vectors: np.ndarray  # (rows, width) float32
    documents: np.ndarray  # (rows,) a number for each document; without documents, for each text and its copies
    positions: np.ndarray  # (rows,) the place in the document, from 0; all 0 without documents
    families: np.ndarray | None = None  # (rows,) like `documents`, with one number for documents that are copies

    @property
    def groups(self) -> np.ndarray:
        """What every inner split keeps together."""
        return self.documents if self.families is None else self.families

    def take(self, which: np.ndarray) -> "Excerpt":
        texts = [self.texts[row] for row in which.tolist()]
        vectors = OnDemand((len(which), self.vectors.shape[1]), lambda rows: self.vectors[which[rows]])
        return Excerpt(texts, vectors, self.documents[which], self.positions[which], self.groups[which])


class Excerpt(NamedTuple):
    """Some of the rows. Their vectors stay in the one copy that the jobs on a node share."""

    texts: Sequence[str]
    vectors: OnDemand
    documents: np.ndarray
    positions: np.ndarray
    groups: np.ndarray


@dataclass(frozen=True)
class Training:
    rows: np.ndarray  # row numbers, ascending
    labels: np.ndarray  # their class numbers, or (rows, classes) booleans if multi-label; no other reaches a model
    classes: int
    validation: np.ndarray  # those of `rows` that the user's split marks as dev rows; often none
    names: Sequence[str] = ()  # of the classes, for a user's estimator

    @property
    def multi_label(self) -> bool:
        return self.labels.ndim == 2

    @property
    def targets(self) -> np.ndarray:
        """(rows, classes) booleans, for either kind of label."""
        return self.labels if self.multi_label else self.labels[:, None] == np.arange(self.classes)


class Fit(NamedTuple):
    parameters: Parameters
    epochs: int = 0
    note: str = ""  # a sentence for the report, such as why the order of the rows was not used
    winners: np.ndarray | None = None  # (rows,) each row's class, where the trainer settles near ties itself


class Model(Protocol):
    """A module with these two functions. `settings` are the section of the config that bears its name, if any."""

    def fit(self, rows: Rows, training: Training, settings: Any, random: np.random.Generator) -> Fit: ...

    def predict(self, parameters: Parameters, rows: Rows, which: np.ndarray) -> np.ndarray:
        """(len(which), classes) probabilities. `rows` may be other rows than it was fitted to.

        After a multi-label fit they are independent, and a label applies from `parameters["thresholds"]` upwards.
        """
