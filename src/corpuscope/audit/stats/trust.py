"""How far a score can be trusted: intervals that respect documents."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from corpuscope.audit.stats import metrics

if TYPE_CHECKING:
    from corpuscope.audit.framework.scores import Prediction

LEVEL, POWER = 0.95, 0.8
MIN_GROUPS = 8  # with fewer documents the interval's own width is too uncertain to quote
MAX_BLOCKS = 2_000  # documents are pooled into this many blocks, which bounds the memory
Measure = Callable[[np.ndarray], np.ndarray]


@dataclass(frozen=True)
class Tested:
    """The rows that the splits test, and what each seed's fits said of them."""

    rows: np.ndarray
    folds: np.ndarray  # numbered from 0
    predicted: np.ndarray  # (seeds, rows), or (seeds, rows, classes) for multi-label data

    @classmethod
    def by(cls, fits: Sequence["Prediction"]) -> "Tested":
        by_seed = [[fit for fit in fits if fit.seed == seed] for seed in sorted({fit.seed for fit in fits})]
        first = by_seed[0]
        folds = np.repeat(np.arange(len(first)), [len(fit.rows) for fit in first])
        predicted = np.array([np.concatenate([fit.predicted for fit in own]) for own in by_seed])
        return cls(np.concatenate([fit.rows for fit in first]), folds, predicted)

    @property
    def multi_label(self) -> bool:
        return self.predicted.ndim == 3

    def with_predictions(self, predicted: np.ndarray) -> "Tested":
        """`predicted` is for every row of the corpus."""
        return Tested(self.rows, self.folds, predicted[self.rows][None])

    def only(self, kept: np.ndarray) -> "Tested":
        return Tested(self.rows[kept], np.unique(self.folds[kept], return_inverse=True)[1], self.predicted[:, kept])

    def scores(self, labels: np.ndarray, classes: int, measure: Measure = metrics.weighted_f1) -> np.ndarray:
        """(folds, seeds), and a last axis for a measure of each class."""
        truth = labels[self.rows]
        return np.stack([measure(metrics.tally(truth, row, classes, self.folds)) for row in self.predicted], axis=1)

    def left_out(
        self, labels: np.ndarray, groups: np.ndarray, classes: int, measure: Measure = metrics.weighted_f1
    ) -> np.ndarray | None:
        """(seeds, documents): the score without each document, whose sentences succeed and fail together."""
        blocks = np.unique(groups[self.rows], return_inverse=True)[1] % MAX_BLOCKS
        if blocks.max() + 1 < MIN_GROUPS:
            return None
        counts = (metrics.tally(labels[self.rows], row, classes, blocks) for row in self.predicted)
        return np.array([measure(each.sum(axis=0) - each) for each in counts])


@dataclass(frozen=True)
class Error:
    """A standard error, with its degrees of freedom."""

    size: float
    freedom: int

    @classmethod
    def of(cls, left_out: np.ndarray, by_fold: np.ndarray) -> "Error":
        """The larger of two. The spread between folds also sees the training side, but rests on few values."""
        errors = [cls(jackknife_error(left_out), len(left_out) - 1)]
        if len(by_fold) > 1:
            errors.append(cls(float(by_fold.std(ddof=1) / np.sqrt(len(by_fold))), len(by_fold) - 1))
        return max(errors, key=lambda error: error.size)

    def unless_none(self, rows: int) -> "Error":
        """A score that never varied, such as 1, is not certain: so many rows can all miss what a few percent have."""
        unseen = 1 - ((1 - LEVEL) / 2) ** (1 / rows)
        return self if self.size > 1e-12 else Error(unseen / self._quantile((1 + LEVEL) / 2), self.freedom)

    def _quantile(self, share: float) -> float:
        from scipy.special import stdtrit  # Snakemake reads this module's types, and should not wait for SciPy

        return float(stdtrit(self.freedom, share))

    def around(self, value: float, lowest: float = 0.0) -> tuple[float, float]:
        half_width = self._quantile((1 + LEVEL) / 2) * self.size
        return max(lowest, value - half_width), min(1.0, value + half_width)

    @property
    def detectable(self) -> float:
        """The true difference that a test with this error finds with 80% power."""
        return (self._quantile((1 + LEVEL) / 2) + self._quantile(POWER)) * self.size


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float | None = None  # of a 95% interval, if there are enough documents
    high: float | None = None

    @classmethod
    def of(cls, by_fold: np.ndarray, left_out: np.ndarray | None, lowest: float, rows: int = 0) -> "Estimate":
        """`rows` is how many were tested, for a score. A difference may well be exactly 0."""
        value = float(by_fold.mean())
        if left_out is None or np.isnan(left_out).any():
            return cls(value)
        error = Error.of(left_out, by_fold)
        return cls(value, *(error.unless_none(rows) if rows else error).around(value, lowest))

    def in_words(self, sign: str = "") -> str:
        interval = "" if self.low is None else f" ({self.low:{sign}z.3f} to {self.high:{sign}z.3f})"
        return f"{self.value:{sign}z.3f}{interval}"


def estimate(
    tested: Tested, labels: np.ndarray, groups: np.ndarray, classes: int, *, against: Tested | None = None
) -> Estimate:
    """Weighted F1, or with `against` its paired difference from other predictions of the same rows."""
    by_fold, left_out = tested.scores(labels, classes).mean(axis=1), tested.left_out(labels, groups, classes)
    if against:
        by_fold -= against.scores(labels, classes).mean(axis=1)
    others = against.left_out(labels, groups, classes) if against else None
    spread = None if left_out is None else left_out.mean(axis=0) - (0 if others is None else others.mean(axis=0))
    return Estimate.of(by_fold, spread, lowest=-1 if against else 0, rows=0 if against else len(tested.rows))


def jackknife_error(left_out: np.ndarray) -> float:
    return float(np.sqrt((len(left_out) - 1) * left_out.var()))
