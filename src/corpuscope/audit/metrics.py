"""Precision, recall and F1 from counts. What is undefined is NaN, never 0."""

import numpy as np


def tally(truth: np.ndarray, predicted: np.ndarray, classes: int, groups: np.ndarray | None = None) -> np.ndarray:
    """(3, classes) counts of hits, predictions and support; with `groups`, one such block per group."""
    cell = 0 if groups is None else groups * classes
    size = classes * (1 if groups is None else int(groups.max()) + 1)
    parts = ((cell + truth)[truth == predicted], cell + predicted, cell + truth)
    counts = np.stack([np.bincount(part, minlength=size).reshape(-1, classes) for part in parts], axis=1)
    return counts[0] if groups is None else counts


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
