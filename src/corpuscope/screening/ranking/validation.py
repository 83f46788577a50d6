"""Out-of-fold scores for the history, and the probabilities that they calibrate."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from corpuscope.core.storage import store
from corpuscope.screening.ranking.rankers.base import Ranker

FOLDS, MOST_EXCLUSIONS = 5, 10_000
MIN_DATED_SHARE = 0.9
MIN_SLOPE = 0.01  # a useless or reversed fit flattens the probabilities, but must keep their order


@dataclass(frozen=True)
class Scale:
    """From a ranker's scores to probabilities."""

    centre: float
    spread: float
    slope: float
    intercept: float

    def __call__(self, scores: np.ndarray) -> np.ndarray:
        return expit(self.slope * (scores - self.centre) / self.spread + self.intercept)


@dataclass(frozen=True)
class Validation:
    probability: np.ndarray  # (history,) out of fold
    share_read: np.ndarray  # (history,) how far down its fold's ranking each record came, 0 to 1
    forward: bool  # whether the folds follow the years
    whole: Scale  # for records with an abstract
    title: Scale


def write_validation(path: Path, found: Validation | None) -> None:
    """A new review has none."""
    if found is None:
        store.write_frame(path, pd.DataFrame())
        return
    facts = {"forward": found.forward, "whole": vars(found.whole), "title": vars(found.title)}
    store.write_frame(path, pd.DataFrame({"probability": found.probability, "share_read": found.share_read}), facts)


def read_validation(path: Path) -> Validation | None:
    table, facts = store.read_frame(path)
    if not facts:
        return None
    scales = Scale(**facts["whole"]), Scale(**facts["title"])
    return Validation(table.probability.to_numpy(), table.share_read.to_numpy(), facts["forward"], *scales)


def assign_folds(included: np.ndarray, years: np.ndarray, seed: int) -> tuple[np.ndarray, bool]:
    """Blocks in time with equal numbers of inclusions, or stratified folds where years are missing."""
    count = min(FOLDS, int(included.sum()), int((~included).sum()))
    shuffle, folds = (
        np.random.default_rng(seed).permutation(len(included)),
        np.empty(len(included), dtype=int),
    )
    dated = ~np.isnan(years)
    if dated.mean() >= MIN_DATED_SHARE and len(np.unique(years[dated])) >= 3:
        order = np.lexsort((shuffle, np.nan_to_num(years)))
        folds[order] = np.maximum(np.cumsum(included[order]) - 1, 0) * count // included.sum()
        # Exclusions that were recorded only in some years would leave a block with one class.
        if np.bincount(folds[~included], minlength=count).min() >= max(1, (~included).sum() / (10 * count)):
            return folds, True
    folds[np.lexsort((shuffle, included))] = np.arange(len(included)) % count
    return folds, False


def _splits(folds: np.ndarray, forward: bool) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    for fold in range(folds.max() + 1):
        # The first block has no past. It is scored from the later ones, so that its inclusions count too.
        yield (folds < fold if forward and fold else folds != fold), folds == fold


def _thinned(train: np.ndarray, included: np.ndarray, seed: int) -> tuple[np.ndarray, np.ndarray | None]:
    """A sample of very many exclusions stands for all. The fold's model is a little weaker, which errs toward
    caution.
    """
    outside = train[~included[train]]
    if len(outside) <= MOST_EXCLUSIONS:
        return train, None
    kept = np.union1d(
        train[included[train]], np.random.default_rng(seed).choice(outside, MOST_EXCLUSIONS, replace=False)
    )
    return kept, np.where(included[kept], 1, len(outside) / MOST_EXCLUSIONS)


def validate(
    ranker: Ranker,
    rows: np.ndarray,
    included: np.ndarray,
    years: np.ndarray,
    has_abstract: np.ndarray,
    seed: int,
) -> Validation:
    """All arrays are of the history, whose records are `rows` of the ranker's texts."""
    folds, forward = assign_folds(included, years, seed)
    whole, title = np.empty((2, len(rows)))
    for train, test in _splits(folds, forward):
        taught, worth = _thinned(np.flatnonzero(train), included, seed)
        score = ranker.fit(rows[taught], included[taught], worth)
        whole[test], title[test] = score(rows[test]), score(rows[test], titles_only=True)
    # The title scale is learned on every record, so lacking an abstract is no evidence either way.
    both_classes = len(np.unique(included[has_abstract])) == 2
    usable = has_abstract if both_classes else np.ones(len(rows), bool)
    from_whole, from_title = platt(whole[usable], included[usable]), platt(title, included)
    probability = np.where(has_abstract, from_whole(whole), from_title(title))
    share_read = np.empty(len(rows))
    for _, test in _splits(folds, forward):
        share_read[test] = pd.Series(-probability[test]).rank(method="max") / test.sum()
    return Validation(probability, share_read, forward, from_whole, from_title)


def platt(scores: np.ndarray, included: np.ndarray) -> Scale:
    """A logistic curve with Platt's softened targets, which keep a small history from claiming certainty."""
    from sklearn.linear_model import LogisticRegression  # slow to import, and later rounds do not come here

    centre, spread = scores.mean(), scores.std() or 1.0
    ones, zeros = included.sum(), (~included).sum()
    target = np.where(included, (ones + 1) / (ones + 2), 1 / (zeros + 2))
    twice = np.tile((scores - centre) / spread, 2)[:, None]
    model = LogisticRegression(C=100).fit(twice, np.repeat([1, 0], len(scores)), np.concatenate([target, 1 - target]))
    return Scale(centre, spread, max(model.coef_[0, 0], MIN_SLOPE), model.intercept_[0])
