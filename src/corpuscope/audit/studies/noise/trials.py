from collections.abc import Callable

import numpy as np

from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.framework.trial import Draw, Grid, Trial
from corpuscope.audit.label_kind import label_kind


def noise_trials(grid: Grid, name: str) -> list[Trial]:
    """Every curve starts from the clean labels, which the split study's fit serves."""
    trials = grid.curve(name, [f"{level:.6g}" for level in sorted({0, *grid.config.noise.levels})])
    return [trial._replace(same_as="split") if trial.step == "0" else trial for trial in trials]


def lay_out(grid: Grid) -> list[Trial]:
    return [trial for name in label_kind(grid.entry.multi_label).noise_series for trial in noise_trials(grid, name)]


def at_random(corpus: Corpus, trial: Trial, seed: int) -> Draw:
    def wrong(rows: np.ndarray, random: np.random.Generator) -> np.ndarray:
        return (corpus.labels[rows] + random.integers(1, corpus.classes, len(rows))) % corpus.classes

    return corrupt(corpus, trial, seed, wrong)


def consistently(corpus: Corpus, trial: Trial, seed: int) -> Draw:
    """Each label becomes the one before it, and the first becomes the last."""
    return corrupt(corpus, trial, seed, lambda rows, _: (corpus.labels[rows] - 1) % corpus.classes)


def corrupt(
    corpus: Corpus, trial: Trial, seed: int, wrong: Callable[[np.ndarray, np.random.Generator], np.ndarray]
) -> Draw:
    """No draw depends on the share, so each level's errors are contained in the next level's."""
    share, random = float(trial.step), trial.random(seed)
    train, test = corpus.splitter.nth(trial.fold)
    changed = random.permutation(len(train))[: round(share * len(train))]
    labels = corpus.labels[train]
    labels[changed] = wrong(train, random)[changed]
    return Draw(share, train, labels, test)


def missed(corpus: Corpus, trial: Trial, seed: int) -> Draw:
    return flip(corpus, trial, seed, present=True)


def spurious(corpus: Corpus, trial: Trial, seed: int) -> Draw:
    return flip(corpus, trial, seed, present=False)


def flip(corpus: Corpus, trial: Trial, seed: int, *, present: bool) -> Draw:
    """Each label is taken from a share of the rows that have it, or given to as many of those that lack it."""
    share, random = float(trial.step), trial.random(seed)
    train, test = corpus.splitter.nth(trial.fold)
    labels = corpus.for_models(corpus.labels[train])
    for column in labels.T:
        column[random.permutation(np.flatnonzero(column == present))[: round(share * column.sum())]] = not present
    return Draw(share, train, labels, test)
