"""Nearest neighbours in blocks, so that no all-pairs matrix is ever held."""

from collections.abc import Iterator

import numpy as np

CELLS_PER_BLOCK = 8_000_000
FEWEST_QUERIES = 48  # with fewer, the time goes into reading the references again for each block


def distance_blocks(queries: np.ndarray, references: np.ndarray) -> Iterator[tuple[slice, np.ndarray]]:
    """Squared Euclidean distances, less each query's own constant term."""
    lengths = np.einsum("ij,ij->i", references, references)
    step = max(FEWEST_QUERIES, CELLS_PER_BLOCK // len(references))
    for start in range(0, len(queries), step):
        block = (-2 * queries[start : start + step]) @ references.T
        block += lengths
        yield slice(start, start + len(block)), block


def smallest(block: np.ndarray, count: int) -> np.ndarray:
    """The columns of each row's `count` smallest values, unordered. Infinite ones are given as -1."""
    count = min(count, block.shape[1])
    columns = np.argpartition(block, count - 1, axis=1)[:, :count]
    return np.where(np.isinf(np.take_along_axis(block, columns, axis=1)), -1, columns)


def label_shares(neighbours: np.ndarray, labels: np.ndarray, classes: int) -> np.ndarray:
    """(queries, classes): the share of each query's neighbours in each class."""
    counts = np.zeros((len(neighbours), classes))
    query, position = np.nonzero(neighbours >= 0)
    np.add.at(counts, (query, labels[neighbours[query, position]]), 1)
    return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
