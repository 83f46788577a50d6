import numpy as np

from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.framework.trial import Draw, Grid, Trial


def lay_out(grid: Grid) -> list[Trial]:
    return [Trial("split", "all", fold, repeat) for fold in grid.folds for repeat in range(grid.config.split.seeds)]


def by_documents(corpus: Corpus, trial: Trial, seed: int) -> Draw:
    train, test = corpus.splitter.nth(trial.fold)
    documents = np.unique(corpus.groups[np.setdiff1d(train, corpus.splitter.validation)])
    return Draw(len(documents), train, corpus.labels[train], test)
