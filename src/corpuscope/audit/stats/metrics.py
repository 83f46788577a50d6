"""Precision, recall and F1 from counts. What is undefined is NaN, never 0."""

import numpy as np


def tally(truth: np.ndarray, predicted: np.ndarray, classes: int, groups: np.ndarray | None = None) -> np.ndarray:
    """(3, classes) counts of hits, predictions and support; with `groups`, one such block per group.

    Labels are class numbers, or (rows, classes) booleans. `truth` may also be each class's share of a row's votes.
    A prediction of `classes` is an answer that is no class.
    """
    cell = 0 if groups is None else groups * classes
    size = classes * (1 if groups is None else int(groups.max()) + 1)
    if truth.ndim == 2:
        cells = np.broadcast_to(np.reshape(cell, (-1, 1)) + np.arange(truth.shape[1]), truth.shape)
        given, chosen = truth > 0, marks(predicted, truth.shape[1])
        shares = [None if truth.dtype == bool else truth[kept] for kept in (given & chosen, given)]
        parts = ((cells[given & chosen], shares[0]), (cells[chosen], None), (cells[given], shares[1]))
    else:
        parts = (
            ((cell + truth)[truth == predicted], None),
            ((cell + predicted)[predicted < classes], None),
            (cell + truth, None),
        )
    counts = np.stack([np.bincount(part, share, size).reshape(-1, classes) for part, share in parts], axis=1)
    return counts[0] if groups is None else counts


def marks(labels: np.ndarray, classes: int) -> np.ndarray:
    """(rows, classes), from labels of any kind."""
    return labels if labels.ndim == 2 else labels[:, None] == np.arange(classes)


def ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    return np.divide(above, below, out=np.full(np.shape(above), np.nan), where=below > 0)


def class_f1(counts: np.ndarray) -> np.ndarray:
    """NaN for a class with no test rows. A class that is tested but never predicted scores 0."""
    hits, predictions, support = np.moveaxis(counts, -2, 0)
    return ratio(2 * hits, np.where(support > 0, predictions + support, 0))


def weighted_f1(counts: np.ndarray) -> np.ndarray:
    support = counts[..., 2, :]
    return ratio(np.nansum(class_f1(counts) * support, axis=-1), support.sum(axis=-1))


def macro_f1(counts: np.ndarray) -> np.ndarray:
    return np.nanmean(class_f1(counts), axis=-1)


def micro_f1(counts: np.ndarray) -> np.ndarray:
    hits, predictions, support = np.moveaxis(counts.sum(axis=-1), -1, 0)
    return ratio(2 * hits, predictions + support)


def confusions(truth: np.ndarray, predicted: np.ndarray, classes: int, weights: np.ndarray | None = None) -> np.ndarray:
    """Rows by label and prediction. Multi-label data has a last row and column for no label.

    There a missed label counts against each spurious one of its row, or against no label if there is none.
    """
    weights = np.ones(len(truth), np.int64) if weights is None else weights
    if truth.ndim == 1:
        classes = max(classes, int(predicted.max(initial=0)) + 1)
        counts = np.bincount(truth * classes + predicted, weights, minlength=classes**2)
        return counts.reshape(classes, classes).astype(weights.dtype)
    missed, spurious = truth & ~predicted, predicted & ~truth
    missed, spurious = (np.column_stack([wrong, ~wrong.any(axis=1)]).astype(np.int64) for wrong in (missed, spurious))
    matrix = (missed.T * weights) @ spurious
    np.fill_diagonal(matrix, [*(weights @ (truth & predicted)), weights @ ~(truth | predicted).any(axis=1)])
    return matrix
