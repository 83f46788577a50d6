"""What the rest of a document says about a row. `documents` holds a number for each row, in reading order."""

import numpy as np
from scipy import sparse
from scipy.signal import lfilter

DECAYS = (0.0, 0.7, 0.95)  # at an end of the document, within a few rows of it, and within a few dozen
KNOTS = 6
PASSAGE = 0.8  # each row weighs this much of the nearer one
SHORT_DOCUMENT = 5
SHUFFLES = 99


def places(documents: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How many rows of its document come before each row, and how many after."""
    starts = np.flatnonzero(np.append(True, documents[1:] != documents[:-1]))
    sizes = np.diff(starts, append=len(documents))
    before = np.arange(len(documents)) - np.repeat(starts, sizes)
    return before, np.repeat(sizes, sizes) - 1 - before


def position_features(documents: np.ndarray) -> np.ndarray:
    before, after = places(documents)
    share = (before + 0.5) / (before + after + 1)
    tents = np.maximum(0, 1 - np.abs(share[:, None] * (KNOTS - 1) - np.arange(KNOTS)))
    return np.column_stack([tents, *(decay**side for decay in DECAYS for side in (before, after))])


def passage_mean(values: np.ndarray, documents: np.ndarray) -> np.ndarray:
    """A mean of (rows, classes) values over the rows on both sides, which weigh less the further off they are."""
    before, after = places(documents)
    return (_earlier_mean(values, before, PASSAGE) + _earlier_mean(values[::-1], after[::-1], PASSAGE)[::-1]) / 2


def document_mean(values: np.ndarray, documents: np.ndarray) -> np.ndarray:
    """Drawn towards 0 in a short document."""
    before, after = places(documents)
    sums = np.add.reduceat(values, np.flatnonzero(before == 0))
    return sums[np.cumsum(before == 0) - 1] / (before + after + 1 + SHORT_DOCUMENT)[:, None]


def shifts(documents: np.ndarray) -> list[sparse.csr_matrix]:
    """Times these, each row has the values of the row before and of the row after, or at a document's end zeros."""
    rows = np.flatnonzero(documents[1:] == documents[:-1])
    shift = sparse.csr_matrix((np.ones(len(rows), np.float32), (rows + 1, rows)), (len(documents),) * 2)
    return [shift, shift.T.tocsr()]


def _earlier_mean(values: np.ndarray, before: np.ndarray, decay: float) -> np.ndarray:
    running = lfilter([0, 1 - decay], [1, -decay], values, axis=0)
    # One pass runs over all the documents. What it carried into each one is taken out again.
    return running - decay ** before[:, None] * running[np.arange(len(values)) - before]


def order_matters(targets: np.ndarray, documents: np.ndarray, random: np.random.Generator) -> bool:
    """Whether labels follow each other or their position more than in every shuffle within the documents."""
    before, _ = places(documents)
    labels, position = targets.astype(np.float32), position_features(documents)[:, :KNOTS].astype(np.float32)
    follows = (before[1:, None] > 0).astype(np.float32)

    def table(labels: np.ndarray) -> np.ndarray:
        return np.vstack([labels[:-1].T @ (labels[1:] * follows), position.T @ labels]).ravel()

    shuffles = (np.argsort(np.cumsum(before == 0) + random.random(len(labels))) for _ in range(SHUFFLES))
    tables = np.array([table(labels), *(table(labels[order]) for order in shuffles)])
    surprise = ((tables - tables.mean(axis=0)) ** 2 / (tables.var(axis=0) + 1)).sum(axis=1)
    return bool(surprise[0] > surprise[1:].max() + 1e-3)
