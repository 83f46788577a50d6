"""Whether new documents use words in other proportions than the training data, as those of a similar court do.

A document's profile is the mean over its sentences, so that it does not depend on the document's length.
"""

import numpy as np
from scipy import sparse

from corpuscope.models.base import Parameters

MEAN, NOISE = "word_use", "word_use_noise"
BUCKETS = 2**14
FEWEST, MOST = 5, 1_000  # documents, that say anything and that are compared
LIMIT, ERRORS = 0.03, 3  # the distance that counts, and the standard errors by which it must be exceeded


def profiles(words: np.ndarray, rows: np.ndarray, documents: np.ndarray) -> sparse.csr_matrix:
    """(documents, buckets), from each word's hash and text. `documents` are numbered from 0."""
    present = sparse.csr_matrix((np.ones(len(words), np.float32), (rows, words % BUCKETS)), (len(documents), BUCKETS))
    weights = 1 / np.sqrt(np.diff(present.indptr).clip(1)) / np.bincount(documents)[documents]
    return sparse.csr_matrix((weights, (documents, np.arange(len(documents)))), dtype=np.float32) @ present.sign()


def learn(known: sparse.csr_matrix) -> Parameters:
    """The noise is how far the mean of so few documents lies from that of all such documents, squared."""
    if (count := known.shape[0]) < FEWEST or not known.nnz:
        return {}
    mean = known.astype(float).mean(axis=0).A1
    return {MEAN: mean, NOISE: np.array([(known.power(2).sum() / count - mean @ mean) / (count - 1)])}


def distance(parameters: Parameters, new: sparse.csr_matrix) -> float:
    """At least this squared distance lies between the two mean profiles, as a share of the known one's square.

    Chance departures of two documents are unrelated, so what they have in common measures the true one.
    """
    if MEAN not in parameters or new.shape[0] < FEWEST:
        return 0
    mean, new = parameters[MEAN], new[np.random.default_rng(0).permutation(new.shape[0])[:MOST]]
    along = new @ mean
    common = ((new @ new.T).toarray() - along - along[:, None] + mean @ mean)[np.triu_indices(len(along), 1)]
    # The training data's noise counts twice, since a few documents can lie further off than they do on average.
    chance = 2 * parameters[NOISE][0] + ERRORS * common.std() / len(common) ** 0.5
    return float((common.mean() - chance) / (mean @ mean))
