"""The classes' shares, from predictions for all rows and true labels for a random sample. docs/methods.md has why."""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

Z = float(ndtri(0.975))
# A sample can miss a model's rare errors altogether, so the interval reckons with this many more.
UNSEEN_ERRORS = 1.5


class Shares(NamedTuple):
    """Each is (classes,)."""

    share: np.ndarray
    low: np.ndarray
    high: np.ndarray


def slopes(truth: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """How far the truth follows the model, from 0 to 1. Both are (checked rows, classes)."""
    centred = probabilities - probabilities.mean(axis=0)
    return (((centred * truth).sum(axis=0) + 0.5) / ((centred**2).sum(axis=0) + 1)).clip(0, 1)


def corrected_shares(truth: np.ndarray, probabilities: np.ndarray, every_row: np.ndarray, slope: np.ndarray) -> Shares:
    """A regression estimate, with Wilson's interval for a sample as much larger as the model has made this one."""
    checked, residuals = len(truth), truth - slope * probabilities
    share = (residuals.mean(axis=0) + slope * every_row.mean(axis=0)).clip(0, 1)
    if checked == len(every_row):
        return Shares(share, share, share)
    left = (checked * residuals.var(axis=0) + UNSEEN_ERRORS) / (checked * share * (1 - share) + UNSEEN_ERRORS)
    size = checked / np.minimum(left, 1) / (1 - checked / len(every_row))
    middle = (share + Z**2 / (2 * size)) / (1 + Z**2 / size)
    reach = Z * np.sqrt(share * (1 - share) / size + Z**2 / (4 * size**2)) / (1 + Z**2 / size)
    return Shares(share, np.clip(middle - reach, 0, share), np.clip(middle + reach, share, 1))


def rows_to_halve(checked: int, rows: int) -> int:
    """How many more must be checked. It is three times as many again, and fewer where the rows begin to run out."""
    return int(np.ceil(4 * checked * rows / (rows + 3 * checked))) - checked
