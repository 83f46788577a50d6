"""Semantic homogeneity: which labels a class's nearest neighbours carry."""

from collections.abc import Iterator

import numpy as np

from corpuscope.audit.stats.neighbours import distance_blocks, label_shares, smallest

# Beyond this many rows the matrix is estimated from a sample of each class, so its cost grows linearly.
MAX_QUERIES = 20_000


def homogeneity(
    vectors: np.ndarray,
    labels: np.ndarray,
    groups: np.ndarray,
    *,
    classes: int,
    neighbours: int,
    seed: int,
    max_queries: int = MAX_QUERIES,
) -> tuple[np.ndarray, np.ndarray]:
    """Two (classes, classes) matrices whose rows sum to 1: leaving out the row itself, and its whole group."""
    queries = _sample(labels, max_queries, np.random.default_rng(seed))
    sums = np.zeros((2, classes, classes))
    for rows, kind, near in nearest(vectors, groups, queries, neighbours):
        np.add.at(sums[kind], labels[rows], label_shares(near, labels, classes))
    with np.errstate(invalid="ignore"):  # a class with no rows has no shares
        shares = sums / sums.sum(axis=2, keepdims=True)
    return shares[0], shares[1]


def nearest(
    vectors: np.ndarray, groups: np.ndarray, queries: np.ndarray, neighbours: int
) -> Iterator[tuple[np.ndarray, int, np.ndarray]]:
    """Some of the queries with their neighbours: of kind 0 among all other rows, and of kind 1 in other groups."""
    for part, block in distance_blocks(vectors[queries], vectors):
        rows = queries[part]
        block[np.arange(len(rows)), rows] = np.inf
        yield rows, 0, smallest(block, neighbours)
        block[groups[rows, None] == groups] = np.inf
        yield rows, 1, smallest(block, neighbours)


def _sample(labels: np.ndarray, most: int, random: np.random.Generator) -> np.ndarray:
    if len(labels) <= most:
        return np.arange(len(labels))
    present = np.unique(labels)
    each = max(1, most // len(present))
    return np.concatenate([random.permutation(np.flatnonzero(labels == label))[:each] for label in present])
