"""Each record's most similar others. Inclusions come in families, so a record's neighbours say something about it."""

import numpy as np
from scipy import sparse

from corpuscope.models.parts.terms import document_frequency

NEIGHBOURS = 20
MOST_RECORDS = 500  # a term that more records share says little, and its cost grows with their square
HALF_PULL = 0.02  # neighbours whose squared cosines add up to this have half their full weight
BLOCK_CELLS = 4_000_000


def nearest(queries: sparse.csr_matrix, records: sparse.csr_matrix) -> sparse.csr_matrix:
    """(records, records) cosines, for each query's nearest others. Row i of both arguments is the same record."""
    size, telling = records.shape[0], document_frequency(records) <= MOST_RECORDS
    queries, by_term = queries[:, telling], records[:, telling].T.tocsr()
    count, step, blocks = min(NEIGHBOURS, size), max(BLOCK_CELLS // size, 1), []
    for start in range(0, size, step):
        cosines = (queries[start : start + step] @ by_term).toarray()
        np.fill_diagonal(cosines[:, start:], 0)
        least = np.partition(cosines, -count, axis=1)[:, -count, None]
        blocks.append(sparse.csr_matrix(np.where(cosines >= least, cosines, 0)))  # ties stay, so order is no matter
    return sparse.vstack(blocks, format="csr")


def drawn_together(own: np.ndarray, others: np.ndarray, cosines: sparse.csr_matrix, pull: float) -> np.ndarray:
    """A mean of a record's own score, at weight 1, and of its neighbours' by squared cosine, at up to `pull`.

    The limit keeps a record's own words from being drowned where all records are much alike.
    """
    closeness = cosines.power(2)
    total = closeness @ np.ones(len(others))
    share = pull / (total + HALF_PULL)
    return (own + share * (closeness @ others)) / (1 + share * total)
