import numpy as np

from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.framework.trial import Draw, Grid, Trial


def lay_out(grid: Grid) -> list[Trial]:
    return [Trial("split_sentences", "all", fold) for fold in grid.folds]


def by_sentences(corpus: Corpus, trial: Trial, seed: int) -> Draw:
    """The leaky split, which ignores documents and copies. Its folds share one shuffle."""
    shuffled = trial._replace(fold=0).random(seed).permutation(len(corpus.labels))
    if corpus.folds.min() >= 0:
        test = np.sort(shuffled[trial.fold :: corpus.splitter.get_n_splits()])
    else:
        test = np.sort(shuffled[corpus.folds == trial.fold])
    train = np.setdiff1d(corpus.labelled_rows, test)
    return Draw(len(np.unique(corpus.groups[train])), train, corpus.labels[train], test)
