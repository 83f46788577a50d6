"""A trial is one training job of a study."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from corpuscope.audit.config import AuditConfig, DatasetEntry


CHOSEN = "recommended"  # in place of a model, the one that a job chooses
GIVEN = "given"  # in place of an encoder, the user's own vectors


class Learner(NamedTuple):
    """A model with its encoder."""

    name: str  # as the user wrote it
    model: str
    encoder: str  # a key that is safe in a path

    @property
    def shown(self) -> str:
        """Without the path to an encoder's folder."""
        model, colon, encoder = self.name.partition(":")
        return model + colon + encoder.rstrip("/").rpartition("/")[2]


class Trial(NamedTuple):
    study: str  # the series, as in the `study` column of overall.csv
    step: str  # its place in the series: "3of40" on a size curve, "0.25" for a noise share, "all" otherwise
    fold: int
    repeat: int = 0
    model: str = ""  # empty for the main one
    same_as: str = ""  # a series whose fit on all rows is this trial's too, and stands at x = 0

    @property
    def fitted_as(self) -> "Trial":
        return self._replace(study=self.same_as, step="all", same_as="") if self.same_as else self

    def random(self, seed: int) -> np.random.Generator:
        """For drawing rows and labels. The steps of a series share it, so that each builds on the one before."""
        return np.random.default_rng([seed, 1, self.fold])


class Draw(NamedTuple):
    """What a trial learns from, and what it is tested on."""

    x: float  # its place on the series' axis
    train: np.ndarray
    train_labels: np.ndarray
    test: np.ndarray


@dataclass(frozen=True)
class Grid:
    """What a study lays out its trials from. No data has been read yet, so that a dry run shows every job."""

    config: "AuditConfig"
    entry: "DatasetEntry"
    documents: int | None = None  # known for the built-in data sets
    studies: Sequence[str] = ()
    compared: tuple[str, ...] = ()  # the models beside the main one

    @property
    def folds(self) -> range:
        return range(1 if self.entry.has_test_files else self.entry.splits or self.config.folds)

    @property
    def training_documents(self) -> int | None:
        return self.documents - ceil(self.documents / self.config.folds) if self.documents else None

    def curve(self, series: str, steps: list[str]) -> list[Trial]:
        folds = range(1) if self.config.single_split else self.folds
        return [Trial(series, step, fold) for step in dict.fromkeys(steps) for fold in folds]
