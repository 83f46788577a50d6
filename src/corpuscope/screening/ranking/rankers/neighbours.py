"""Each record's most similar others. Inclusions come in families, so a record's neighbours say something about it."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

NEIGHBOURS = 20
MOST_RECORDS = 500  # a term that more records share says little, and its cost grows with their square
HALF_PULL = 0.02  # neighbours whose squared cosines add up to this have half their full weight
BLOCK_ROWS, PARTS = 64, 256
MANY_RECORDS = 3_000  # from here on, scikit-learn's quicker product repays the time that it takes to import


def nearest(queries: Sequence[sparse.csr_matrix], records: sparse.csr_matrix) -> Iterator[sparse.csr_matrix]:
    """For each of `queries`, (records, records) cosines with the nearest others. Row i is the same record in all."""
    by_term, starts = records.T.tocsr(), range(0, records.shape[0], BLOCK_ROWS)
    frequency = np.diff(by_term.indptr)
    by_term.data[np.repeat(frequency > MOST_RECORDS, frequency)] = 0
    by_term.eliminate_zeros()
    for own in queries:
        yield sparse.vstack([_best(_product(own[row : row + BLOCK_ROWS], by_term), row) for row in starts], "csr")


def _product(queries: sparse.csr_matrix, by_term: sparse.csr_matrix) -> np.ndarray:
    if by_term.shape[1] < MANY_RECORDS:
        return (queries @ by_term).toarray()
    from sklearn.utils.extmath import safe_sparse_dot

    return safe_sparse_dot(queries, by_term, dense_output=True)


def _best(cosines: np.ndarray, start: int) -> sparse.csr_matrix:
    """Each row's highest, but for that with itself. Ties stay, so order is no matter."""
    np.fill_diagonal(cosines[:, start:], 0)
    size = cosines.shape[1]
    # The best of each part of a row give a floor, which spares sorting the rest.
    highest = cosines[:, : size - size % PARTS].reshape(len(cosines), -1, PARTS).max(axis=1, initial=0)
    floor = np.sort(highest, axis=1)[:, [-NEIGHBOURS]].clip(min=np.finfo(cosines.dtype).tiny)
    rows, others = np.divmod(np.flatnonzero(cosines >= floor), size)
    values = cosines[rows, others]
    first, after = np.searchsorted(rows, rows), np.searchsorted(rows, rows, "right")
    best = values >= values[np.lexsort((-values, rows))][np.minimum(first + NEIGHBOURS, after) - 1]
    return sparse.csr_matrix((values[best], (rows[best], others[best])), cosines.shape)


def drawn_together(own: np.ndarray, others: np.ndarray, cosines: sparse.csr_matrix, pull: float) -> np.ndarray:
    """A mean of a record's own score, at weight 1, and of its neighbours' by squared cosine, at up to `pull`.

    The limit keeps a record's own words from being drowned where all records are much alike.
    """
    closeness = cosines.power(2)
    total = closeness @ np.ones(len(others))
    share = pull / (total + HALF_PULL)
    return (own + share * (closeness @ others)) / (1 + share * total)
