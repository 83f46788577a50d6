"""A forecast, from the history, of how far down the ranking a recall target lies."""

from dataclasses import dataclass
from math import ceil, log

import numpy as np
from scipy.special import bdtr


@dataclass(frozen=True)
class Cutoffs:
    expected: int  # records to read
    cautious: int
    bounded: bool  # whether the history has enough inclusions for the confidence asked
    confidence: float  # that the cautious cut-off has, if the candidates are like the history
    inclusions: int
    inclusions_needed: int


def no_cutoffs(records: int, inclusions: int, *, recall: float, confidence: float) -> Cutoffs:
    """Where the history gives no bound, no record may be set aside."""
    return Cutoffs(records, records, False, 0, inclusions, inclusions_needed(recall, confidence))


def inclusions_needed(recall: float, confidence: float) -> int:
    """The fewest past inclusions whose lowest score is a bound: the first n with recall**n <= 1 - confidence."""
    return ceil(log(1 - confidence) / log(recall))


def place_cutoffs(
    past_probability: np.ndarray,
    past_share_read: np.ndarray,
    candidates: np.ndarray,
    *,
    recall: float,
    confidence: float,
) -> Cutoffs:
    """The `past_` arrays hold the out-of-fold values of past inclusions, and `candidates` probabilities."""
    count, needed = len(past_probability), inclusions_needed(recall, confidence)
    if count < needed:
        return no_cutoffs(len(candidates), count, recall=recall, confidence=confidence)
    lowest_first, deepest_first = np.sort(past_probability), np.sort(past_share_read)[::-1]
    # Reading down to the k-th lowest of n inclusions misses k / (n + 1) of the new ones on average.
    usual = max(int((1 - recall) * (count + 1) + 1e-9) - 1, 0)
    risk = bdtr(np.arange(count), count, 1 - recall)
    careful = min(max(int((risk <= 1 - confidence).sum()) - 1, 0), usual)
    # Scores drift from year to year, so the cautious cut-off must hold by score and by share of the list.
    by_score, by_share = (
        int((candidates >= lowest_first[careful]).sum()),
        ceil(deepest_first[careful] * len(candidates)),
    )
    return Cutoffs(
        expected=int((candidates >= lowest_first[usual]).sum()),
        cautious=max(by_score, by_share),
        bounded=True,
        confidence=float(1 - risk[careful]),
        inclusions=count,
        inclusions_needed=needed,
    )
