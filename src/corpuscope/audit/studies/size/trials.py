import numpy as np

from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.framework.trial import Draw, Grid, Trial

# A log-spaced grid spans this ratio. Smaller training sets say little about the next doubling.
GRID_SPAN = 100


def steps(points: int) -> list[str]:
    return [f"{step}of{points}" for step in range(1, points + 1)]


def lay_out(grid: Grid) -> list[Trial]:
    return grid.curve("size", steps(min(grid.config.size.points, grid.training_documents or grid.config.size.points)))


def size_grid(largest: int, points: int) -> list[int]:
    """Every count up to `largest` if `points` allows, else `points` distinct log-spaced counts."""
    if largest <= points:
        return list(range(1, largest + 1))
    grid = [max(1, largest // GRID_SPAN)]
    for left in range(points - 1, 0, -1):
        grid.append(max(grid[-1] + 1, round(grid[-1] * (largest / grid[-1]) ** (1 / left))))
    return grid


def by_documents(corpus: Corpus, trial: Trial, seed: int) -> Draw | None:
    return grow(corpus, corpus.groups, trial, seed)


def grow(corpus: Corpus, units: np.ndarray, trial: Trial, seed: int) -> Draw | None:
    """A step past the last count has nothing to do. The user's validation rows serve every step."""
    step, points = map(int, trial.step.split("of"))
    available = units_available(corpus, units)
    grid = size_grid(min(map(len, available)), points)
    return first_units(corpus, units, available[trial.fold], grid[step - 1], trial, seed) if step <= len(grid) else None


def units_available(corpus: Corpus, units: np.ndarray) -> list[np.ndarray]:
    """For training, in each fold."""
    return [np.unique(units[np.setdiff1d(train, corpus.splitter.validation)]) for train, _ in corpus.splitter.split()]


def first_units(corpus: Corpus, units: np.ndarray, available: np.ndarray, count: int, trial: Trial, seed: int) -> Draw:
    train, test = corpus.splitter.nth(trial.fold)
    chosen = trial.random(seed).permutation(available)[:count]
    train = train[np.isin(units[train], chosen) | np.isin(train, corpus.splitter.validation)]
    return Draw(count, train, corpus.labels[train], test)
