"""Semantic homogeneity: which labels a class's nearest neighbours carry."""

from collections.abc import Iterator

import numpy as np

from corpuscope.audit.stats.metrics import ratio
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
    for rows, kind, near in _nearest(vectors, groups, queries, neighbours):
        np.add.at(sums[kind], labels[rows], label_shares(near, labels, classes))
    with np.errstate(invalid="ignore"):  # a class with no rows has no shares
        shares = sums / sums.sum(axis=2, keepdims=True)
    return shares[0], shares[1]


def homogeneity_by_label(
    vectors: np.ndarray, truth: np.ndarray, groups: np.ndarray, *, neighbours: int, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """The same for (rows, classes) booleans: the share of a label's neighbours that have each label."""
    random, classes = np.random.default_rng(seed), truth.shape[1]
    most = MAX_QUERIES // classes if truth.any(axis=1).sum() > MAX_QUERIES else MAX_QUERIES
    asked = np.zeros_like(truth)
    for label in range(classes):
        asked[random.permutation(np.flatnonzero(truth[:, label]))[:most], label] = True
    sums, counts = np.zeros((2, classes, classes)), np.zeros((2, classes, classes))
    for rows, kind, near in _nearest(vectors, groups, np.flatnonzero(asked.any(axis=1)), neighbours):
        found = (near >= 0)[:, :, None]
        sums[kind] += asked[rows].T @ (truth[near] & found).sum(axis=1)
        counts[kind] += asked[rows].T @ found.sum(axis=1)
    return ratio(sums[0], counts[0]), ratio(sums[1], counts[1])


def _nearest(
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
