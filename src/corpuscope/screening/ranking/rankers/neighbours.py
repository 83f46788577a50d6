"""Each record's most similar others. Inclusions come in families, so a record's neighbours say something about it."""

import numpy as np
from scipy import sparse

from corpuscope.models.parts.terms import document_frequency

NEIGHBOURS = 20
MOST_RECORDS = 500  # a term that more records share says little, and its cost grows with their square
HALF_PULL = 0.02  # neighbours whose squared cosines add up to this have half their full weight
BLOCK_ROWS, PARTS = 512, 64


def nearest(queries: sparse.csr_matrix, records: sparse.csr_matrix) -> sparse.csr_matrix:
    """(records, records) cosines, for each query's nearest others. Row i of both arguments is the same record."""
    size, telling = records.shape[0], document_frequency(records) <= MOST_RECORDS
    queries, by_term = queries[:, telling], records[:, telling].T.tocsr()
    blocks = (_best(queries[start : start + BLOCK_ROWS] @ by_term, start) for start in range(0, size, BLOCK_ROWS))
    return sparse.vstack(list(blocks), format="csr")


def _best(cosines: sparse.csr_matrix, start: int) -> sparse.csr_matrix:
    """Each row's highest, but for that with itself. Ties stay, so order is no matter."""
    lengths, floor = np.diff(cosines.indptr), np.zeros(cosines.shape[0], cosines.dtype)
    if (long := lengths >= PARTS).any():  # the best of each part of a row give a floor, which spares sorting the rest
        cuts = cosines.indptr[:-1][long, None] + lengths[long, None] * np.arange(PARTS + 1) // PARTS
        highest = np.maximum.reduceat(np.append(cosines.data, 0), cuts.ravel()).reshape(-1, PARTS + 1)[:, :-1]
        floor[long] = np.sort(highest, axis=1)[:, -NEIGHBOURS - 1]
    kept = np.flatnonzero(cosines.data >= np.repeat(floor, lengths))
    rows = np.searchsorted(cosines.indptr, kept, side="right") - 1
    kept, rows = (part[cosines.indices[kept] != rows + start] for part in (kept, rows))
    values = cosines.data[kept]
    ordered, first, after = (
        values[np.lexsort((-values, rows))],
        np.searchsorted(rows, rows),
        np.searchsorted(rows, rows, "right"),
    )
    best = values >= ordered[np.minimum(first + NEIGHBOURS, after) - 1]
    return sparse.csr_matrix((values[best], (rows[best], cosines.indices[kept][best])), cosines.shape)


def drawn_together(own: np.ndarray, others: np.ndarray, cosines: sparse.csr_matrix, pull: float) -> np.ndarray:
    """A mean of a record's own score, at weight 1, and of its neighbours' by squared cosine, at up to `pull`.

    The limit keeps a record's own words from being drowned where all records are much alike.
    """
    closeness = cosines.power(2)
    total = closeness @ np.ones(len(others))
    share = pull / (total + HALF_PULL)
    return (own + share * (closeness @ others)) / (1 + share * total)
