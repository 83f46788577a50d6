"""The two kinds of label: one class for each text, or any number of them.

Models give the first as class numbers, and the second as (rows, classes) booleans. Whatever else differs is here.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import ClassVar

import numpy as np

from corpuscope.audit.data.labels.spelling import joined
from corpuscope.audit.data.read.model import JOIN, NO_LABEL
from corpuscope.audit.stats import metrics
from corpuscope.core.spelling import in_order

NO_CLASS = "(no class)"
Labels = tuple[str, ...]


class OneLabel:
    measures: ClassVar[dict[str, Callable[[np.ndarray], np.ndarray]]] = {"macro_f1": metrics.macro_f1}
    noise_series = ("noise_random", "noise_consistent")
    noise = "randomly wrong"
    noise_method = "We replaced {} of the training labels, at random and consistently"
    guess = "Always guessing the commonest class"
    counted = "rows"

    def winner(self, votes: Sequence[Labels]) -> Labels | None:
        """None for a tie."""
        (leader, most), *others = Counter(votes).most_common(2)
        return None if others and others[0][1] == most else leader

    def likeliest(self, probabilities: np.ndarray) -> np.ndarray:
        return probabilities.argmax(axis=1)

    def probability_of(self, labels: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
        known = labels < probabilities.shape[1]
        return np.where(known, probabilities[np.arange(len(labels)), labels * known], np.nan)

    def likelihood(self, marks: np.ndarray, probabilities: np.ndarray, floor: float) -> np.ndarray:
        return (marks * probabilities).sum(axis=1) + floor

    def decisions(self, values: np.ndarray, whole: np.ndarray | float = 1) -> np.ndarray:
        """(decisions, options), from probabilities or from counts out of `whole`."""
        return values

    def by_class(self, decisions: np.ndarray, classes: int) -> np.ndarray:
        """The reverse of `decisions`."""
        return decisions

    def guessing_f1(self, truth: np.ndarray) -> float:
        share = (np.bincount(truth) if truth.ndim == 1 else truth.sum(axis=0)).max() / len(truth)
        return float(share * 2 * share / (1 + share))

    def named(self, labels: np.ndarray, classes: list[str]) -> np.ndarray:
        return np.array([*classes, NO_CLASS], dtype=object)[labels]

    def from_names(self, names: np.ndarray, classes: list[str]) -> np.ndarray:
        """The reverse of `named`. A class that has gone since becomes a wrong answer that no row has."""
        distinct, which = np.unique(names, return_inverse=True)
        return np.array([classes.index(name) if name in classes else len(classes) for name in distinct])[which]

    def mistake(self, other: str) -> str:
        return f"mistaken for {other}"


class SeveralLabels(OneLabel):
    """Each label of a row is a decision of its own, between no and yes."""

    measures: ClassVar = OneLabel.measures | {"micro_f1": metrics.micro_f1}
    noise_series = ("noise_missed", "noise_spurious")
    noise = "missed"
    noise_method = "We removed {} of each label's training rows from it, or added as many at random"
    guess = "Giving every text every label"
    counted = "labels"

    def winner(self, votes: Sequence[Labels]) -> Labels | None:
        chosen = Counter(label for vote in votes for label in vote)
        if any(2 * count == len(votes) for count in chosen.values()):
            return None
        return tuple(in_order(label for label, count in chosen.items() if 2 * count > len(votes)))

    def likeliest(self, probabilities: np.ndarray) -> np.ndarray:
        return probabilities >= 0.5

    def probability_of(self, labels: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
        """That of the set's least certain part: a label that it has, or one that it lacks."""
        return np.where(labels, probabilities, 1 - probabilities).min(axis=1)

    def likelihood(self, marks: np.ndarray, probabilities: np.ndarray, floor: float) -> np.ndarray:
        return (np.where(marks, probabilities, 1 - probabilities) + floor).prod(axis=1)

    def decisions(self, values: np.ndarray, whole: np.ndarray | float = 1) -> np.ndarray:
        return np.column_stack([(whole - values).ravel(), values.ravel()])

    def by_class(self, decisions: np.ndarray, classes: int) -> np.ndarray:
        return decisions[:, 1].reshape(-1, classes)

    def guessing_f1(self, truth: np.ndarray) -> float:
        return float(metrics.weighted_f1(metrics.tally(truth, np.ones(truth.shape, bool), truth.shape[1])))

    def named(self, labels: np.ndarray, classes: list[str]) -> np.ndarray:
        names, (sets, which) = np.array(classes, dtype=object), np.unique(labels, axis=0, return_inverse=True)
        return np.array([joined(names[row]) for row in sets], dtype=object)[which]

    def from_names(self, names: np.ndarray, classes: list[str]) -> np.ndarray:
        distinct, which = np.unique(names, return_inverse=True)
        return np.array([[f"{JOIN}{c}{JOIN}" in f"{JOIN}{name}{JOIN}" for c in classes] for name in distinct])[which]

    def mistake(self, other: str) -> str:
        return "missed" if other == NO_LABEL else super().mistake(other)


def label_kind(multi_label: bool | None) -> OneLabel:
    return SeveralLabels() if multi_label else OneLabel()
