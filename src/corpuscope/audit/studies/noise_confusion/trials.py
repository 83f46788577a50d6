import numpy as np

from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.framework.trial import Draw, Grid, Trial
from corpuscope.audit.stats.homogeneity import homogeneity
from corpuscope.audit.studies.noise.trials import corrupt, noise_trials

NEIGHBOURS, QUERIES = 20, 2_000


def lay_out(grid: Grid) -> list[Trial]:
    return noise_trials(grid, "noise_confusion")


def by_confusion(corpus: Corpus, trial: Trial, seed: int) -> Draw:
    def wrong(rows: np.ndarray, random: np.random.Generator) -> np.ndarray:
        labels, settings = corpus.labels[rows], {"neighbours": NEIGHBOURS, "seed": 0, "max_queries": QUERIES}
        matrix, _ = homogeneity(
            corpus.vectors[rows], labels, corpus.groups[rows], classes=corpus.distinct_labels, **settings
        )
        return confused_labels(labels, matrix, random)

    return corrupt(corpus, trial, seed, wrong)


def confused_labels(labels: np.ndarray, matrix: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """For each label another one, drawn in proportion to its row of `matrix`."""
    odds = (np.nan_to_num(matrix) + 1e-9) * (1 - np.eye(len(matrix)))  # a class with no foreign neighbour: any
    cumulative = odds.cumsum(axis=1)
    cumulative /= cumulative[:, -1:]
    return (cumulative[labels] <= random.random((len(labels), 1))).sum(axis=1)
