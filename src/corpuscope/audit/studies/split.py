"""E2: each fold in turn is the test set."""

import numpy as np

from corpuscope.audit.corpus import Corpus
from corpuscope.audit.trial import Split, Trial


def by_documents(corpus: Corpus, trial: Trial, random: np.random.Generator) -> Split:
    train, test = corpus.split(trial.fold)
    return Split(len(np.unique(corpus.groups[train])), train, corpus.labels[train], test)


def by_sentences(corpus: Corpus, trial: Trial, random: np.random.Generator) -> Split:
    """The leaky split, which ignores documents and duplicates, to measure how much it flatters."""
    shuffled = random.permutation(len(corpus.labels))
    test = np.sort(shuffled[trial.fold :: corpus.fold_count])
    train = np.setdiff1d(shuffled, test)
    return Split(len(np.unique(corpus.groups[train])), train, corpus.labels[train], test)
