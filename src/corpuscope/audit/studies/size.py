"""E1: train on more and more of the data. Each training set contains the one before it."""

import numpy as np

from corpuscope.audit.corpus import Corpus
from corpuscope.audit.trial import Split, Trial

# A log-spaced grid spans this ratio. Smaller training sets say little about the next doubling.
GRID_SPAN = 100


def size_grid(largest: int, points: int) -> list[int]:
    """Every count up to `largest` if `points` allows, else `points` distinct log-spaced counts."""
    if largest <= points:
        return list(range(1, largest + 1))
    grid = [max(1, largest // GRID_SPAN)]
    for left in range(points - 1, 0, -1):
        grid.append(max(grid[-1] + 1, round(grid[-1] * (largest / grid[-1]) ** (1 / left))))
    return grid


def by_documents(corpus: Corpus, trial: Trial, random: np.random.Generator) -> Split | None:
    return _grow(corpus, corpus.groups, trial, random)


def by_sentences(corpus: Corpus, trial: Trial, random: np.random.Generator) -> Split | None:
    return _grow(corpus, np.arange(len(corpus.labels)), trial, random)


def _grow(corpus: Corpus, units: np.ndarray, trial: Trial, random: np.random.Generator) -> Split | None:
    """The jobs are laid out before the data is read, so a step past the last count has nothing to do."""
    step, points = map(int, trial.step.split("of"))
    in_every_fold = min(len(np.unique(units[corpus.folds != fold])) for fold in range(corpus.fold_count))
    grid = size_grid(in_every_fold, points)
    if step > len(grid):
        return None
    train, test = corpus.split(trial.fold)
    chosen = random.permutation(np.unique(units[train]))[: grid[step - 1]]
    train = train[np.isin(units[train], chosen)]
    return Split(grid[step - 1], train, corpus.labels[train], test)
