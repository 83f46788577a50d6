"""E3: replace a share of the training and validation labels. Test labels never change."""

from collections.abc import Callable

import numpy as np

from corpuscope.audit.corpus import Corpus
from corpuscope.audit.homogeneity import homogeneity
from corpuscope.audit.trial import Split, Trial

CONFUSION_NEIGHBOURS = 20
CONFUSION_QUERIES = 2_000


def at_random(corpus: Corpus, trial: Trial, random: np.random.Generator) -> Split:
    def wrong(rows: np.ndarray) -> np.ndarray:
        return (corpus.labels[rows] + random.integers(1, corpus.classes, len(rows))) % corpus.classes

    return _corrupt(corpus, trial, random, wrong)


def consistently(corpus: Corpus, trial: Trial, random: np.random.Generator) -> Split:
    """Each label becomes the one before it, and the first becomes the last."""
    return _corrupt(corpus, trial, random, lambda rows: (corpus.labels[rows] - 1) % corpus.classes)


def by_confusion(corpus: Corpus, trial: Trial, random: np.random.Generator) -> Split:
    """Wrong labels follow the homogeneity matrix of the training rows."""

    def wrong(rows: np.ndarray) -> np.ndarray:
        labels = corpus.labels[rows]
        matrix, _ = homogeneity(
            corpus.vectors[rows],
            labels,
            corpus.groups[rows],
            classes=corpus.classes,
            neighbours=CONFUSION_NEIGHBOURS,
            seed=0,
            max_queries=CONFUSION_QUERIES,
        )
        return confused_labels(labels, matrix, random)

    return _corrupt(corpus, trial, random, wrong)


def confused_labels(labels: np.ndarray, matrix: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """For each label another one, drawn in proportion to its row of `matrix`."""
    odds = (np.nan_to_num(matrix) + 1e-9) * (1 - np.eye(len(matrix)))  # a class with no foreign neighbour: any
    cumulative = odds.cumsum(axis=1)
    cumulative /= cumulative[:, -1:]
    return (cumulative[labels] <= random.random((len(labels), 1))).sum(axis=1)


def _corrupt(
    corpus: Corpus, trial: Trial, random: np.random.Generator, wrong: Callable[[np.ndarray], np.ndarray]
) -> Split:
    """No draw depends on the share, so each level's errors are contained in the next level's."""
    share = float(trial.step)
    train, test = corpus.split(trial.fold)
    changed = random.permutation(len(train))[: round(share * len(train))]
    labels = corpus.labels[train]
    labels[changed] = wrong(train)[changed]
    return Split(share, train, labels, test)
