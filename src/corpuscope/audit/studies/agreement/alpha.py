"""Krippendorff's alpha and Cohen's kappa.

Both are one minus the disagreement seen over that expected by chance. Summed over the yes/no questions "is it this
class?", they equal the usual statistics for one label a text, and extend them to several.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from corpuscope.audit.stats.metrics import ratio
from corpuscope.audit.stats.trust import MAX_BLOCKS, MIN_GROUPS, Error, Estimate, jackknife_error
from corpuscope.core.spelling import in_order

MAX_PAIRED_ANNOTATORS = 200  # the most active
MIN_SHARED_TEXTS = 5


class Pair(NamedTuple):
    annotator: str
    other: str
    texts: int
    kappa: float


def _numbered(values: Iterable[Hashable]) -> np.ndarray:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], dtype=np.int64)


def _summed(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    return sparse.csr_matrix((np.ones(len(groups)), (groups, np.arange(len(groups))))) @ values


@dataclass(frozen=True)
class Votes:
    """One entry for each vote."""

    texts: np.ndarray
    documents: np.ndarray  # without documents, the texts
    annotators: np.ndarray  # their names, which are empty where unknown
    marks: np.ndarray  # (votes, classes) booleans
    classes: list[str]

    @classmethod
    def of(cls, votes: Iterable[tuple[int, str, str, Sequence[str]]]) -> "Votes":
        """Each is a text's number, its document, the annotator and their labels. Texts with one vote are left out."""
        texts, documents, annotators, chosen = zip(*votes, strict=True)
        classes, numbers = in_order({label for labels in chosen for label in labels}), _numbered(texts)
        column, marks = {name: index for index, name in enumerate(classes)}, np.zeros((len(texts), len(classes)), bool)
        for row, labels in enumerate(chosen):
            marks[row, [column[label] for label in labels]] = True
        kept, groups = (
            np.bincount(numbers)[numbers] > 1,
            _numbered(d or t for d, t in zip(documents, texts, strict=True)),
        )
        return cls(_numbered(numbers[kept]), _numbered(groups[kept]), np.array(annotators)[kept], marks[kept], classes)

    def _by_document(self) -> np.ndarray:
        """(3, documents, classes): the disagreement seen, the votes for the class, and all votes."""
        voters, chosen = np.bincount(self.texts)[:, None], _summed(self.texts, self.marks.astype(float))
        blocks = np.empty(len(voters), np.int64)
        blocks[self.texts] = self.documents % MAX_BLOCKS
        parts = (chosen * (voters - chosen) / (voters - 1), chosen, voters * np.ones_like(chosen))
        return np.array([_summed(blocks, part) for part in parts])

    def alpha(self) -> dict[str, Estimate]:
        """For all classes under "", and for each. Intervals come from a jackknife over the documents."""
        parts = self._by_document()
        whole = parts.sum(axis=1, keepdims=True)
        found = {}
        for name, value, others in zip(["", *self.classes], _alpha(*whole)[0], _alpha(*(whole - parts)).T, strict=True):
            found[name] = Estimate(value)
            if len(others) >= MIN_GROUPS and not np.isnan(others).any():
                found[name] = Estimate(value, *Error(jackknife_error(others), len(others) - 1).around(value, lowest=-1))
        return found

    def ordinal_alpha(self, scale: Sequence[str]) -> Estimate:
        """Two values lie as far apart as there are votes between them."""
        chosen = _summed(
            self.texts,
            self.marks[:, [self.classes.index(name) for name in scale if name in self.classes]].astype(float),
        )
        blocks = np.empty(len(chosen), np.int64)
        blocks[self.texts] = self.documents % MAX_BLOCKS
        weighted = chosen / (chosen.sum(axis=1, keepdims=True) - 1)
        pairs = np.stack([_summed(blocks, weighted * column[:, None]) for column in chosen.T], axis=1)
        totals = _summed(blocks, chosen)

        def of(pairs: np.ndarray, totals: np.ndarray) -> float:
            middles = totals.cumsum() - totals / 2
            apart = np.subtract.outer(middles, middles) ** 2
            return float(1 - ratio((totals.sum() - 1) * (pairs * apart).sum(), totals @ apart @ totals))

        value = of(whole := pairs.sum(axis=0), every := totals.sum(axis=0))
        others = np.array([of(whole - own, every - votes) for own, votes in zip(pairs, totals, strict=True)])
        if len(others) < MIN_GROUPS or np.isnan(others).any():
            return Estimate(value)
        return Estimate(value, *Error(jackknife_error(others), len(others) - 1).around(value, lowest=-1))

    def f1_against_each_other(self) -> float:
        """The weighted F1 of one annotator, with another's labels as the truth."""
        seen, chosen, _ = self._by_document().sum(axis=(1, 2))
        return float(ratio(chosen - seen, chosen))

    def kappas(self) -> list[Pair]:
        names, who, active = np.unique(self.annotators, return_inverse=True, return_counts=True)
        shown = np.sort(np.argsort(-active, kind="stable")[:MAX_PAIRED_ANNOTATORS])

        def by_text(values: np.ndarray) -> sparse.csc_matrix:
            return sparse.csc_matrix((values.astype(float), (self.texts, who)))[:, shown]

        voted = by_text(np.ones(len(who)))
        shared, seen, expected = (voted.T @ voted).toarray(), 0.0, 0.0
        for chosen in map(by_text, self.marks.T):
            own, both = (chosen.T @ voted).toarray(), (chosen.T @ chosen).toarray()
            seen, expected = seen + own + own.T - 2 * both, expected + own * (shared - own.T) + own.T * (shared - own)
        kappa, names = 1 - ratio(seen * shared, np.asarray(expected)), names[shown].tolist()
        pairs = zip(*np.nonzero(np.triu(shared >= MIN_SHARED_TEXTS, 1)), strict=True)
        return [Pair(names[a], names[b], int(shared[a, b]), float(kappa[a, b])) for a, b in pairs if names[a]]


def _alpha(seen: np.ndarray, chosen: np.ndarray, votes: np.ndarray) -> np.ndarray:
    """(rows, 1 + classes), with that of all classes first."""
    expected = ratio(chosen * (votes - chosen), votes - 1)
    return 1 - ratio(*(np.column_stack([part.sum(axis=1), part]) for part in (seen, expected)))
