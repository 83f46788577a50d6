"""How many inclusions are left among the unread records. This is an estimate for planning, with no guarantee.

The log odds of an inclusion are taken to fall in a straight line with the normal score of a record's place in the
reading. That needs no probabilities from the ranker, which are poor after a short history and absent without one.
"""

from bisect import bisect_left
from math import ceil, floor

import numpy as np
from scipy.special import betainc, expit, ndtri, softmax

from corpuscope.screening.findings import Remaining
from corpuscope.screening.stopping.hypergeometric import fewest_missed

LEVEL = 0.9  # of the interval
MEMORY = 0.95  # what each later inclusion leaves of a decision's weight; benchmarks/stopping.py compares others
MIDDLE, MIDDLE_SD = -2.5, 2.0  # the prior for the log odds halfway down the list
SLOPE, LOG_SLOPE_SD = 1.5, 0.7
FEWEST_DECISIONS = 10
BINS_PER_UNIT = 12  # places with nearly the same normal score are pooled, so a long list costs little more


def estimate_left(
    decisions: np.ndarray, total: int, *, recall: float, records_per_hour: float, start: int = 0, memory: float = MEMORY
) -> Remaining:
    """`decisions` is (read,), in reading order and true for an inclusion, from a list of `total` records.

    As in the stopping test, the first `start` say nothing about the unread records, but their inclusions are found.
    """
    found, unread = int(np.sum(decisions)), total - len(decisions)
    if not unread:
        return Remaining(left=0, left_low=0, left_high=0, next_hour=0, next_records=0, target_met=1)
    evidence = np.asarray(decisions[start:], dtype=bool)
    scores = -ndtri((np.arange(total - start) + 0.5) / (total - start))
    bins, bin_of = np.unique(np.round(scores * BINS_PER_UNIT) / BINS_PER_UNIT, return_inverse=True)
    weight, chances = _curves(bins, bin_of[: len(evidence)], evidence, memory)
    hour, ahead = min(max(round(records_per_hour), 1), unread), bin_of[len(evidence) :]
    # Under each curve the number left is taken as binomial, with the mean and variance of the sum of the chances.
    waiting = np.bincount(ahead, minlength=len(bins))
    mean = chances @ waiting
    rate = chances**2 @ waiting / mean

    def at_most(count: int) -> float:
        beyond = np.maximum(mean / rate - count, 1e-12)
        return 1.0 if count >= unread else float(weight @ betainc(beyond, count + 1, 1 - rate))

    low, high = (bisect_left(range(unread), level, key=at_most) for level in ((1 - LEVEL) / 2, (1 + LEVEL) / 2))
    met = at_most(fewest_missed(found, recall) - 1)
    left, soon = (
        float(np.quantile(expected, 0.5, weights=weight, method="inverted_cdf"))  # a few flat lines would lift a mean
        for expected in (mean, chances @ np.bincount(ahead[:hour], minlength=len(bins)))
    )
    return Remaining(
        left=left,
        left_low=min(low, floor(left)),
        left_high=max(high, ceil(left)),
        next_hour=soon,
        next_records=hour,
        target_met=met,
        too_early=len(evidence) < FEWEST_DECISIONS,
    )


def _curves(bins: np.ndarray, bin_of: np.ndarray, included: np.ndarray, memory: float) -> tuple[np.ndarray, np.ndarray]:
    """The posterior weights (curves,) of a grid of lines, and their chances of an inclusion (curves, bins).

    No line fits a whole reading, so early decisions fade and the stretch next to the unread records counts most.
    """
    middle, log_slope = (axis.ravel() for axis in np.meshgrid(np.linspace(-12, 4, 65), np.linspace(-2, 2, 21)))
    odds = middle[:, None] + SLOPE * np.exp(log_slope)[:, None] * bins
    worth = memory ** (included.sum() - np.cumsum(included))
    hits, read = (np.bincount(bin_of, values, len(bins)) for values in (worth * included, worth))
    prior = -(((middle - MIDDLE) / MIDDLE_SD) ** 2 + (log_slope / LOG_SLOPE_SD) ** 2) / 2
    weight = softmax(odds @ hits - np.logaddexp(0, odds) @ read + prior)
    likely = weight > 1e-7
    return weight[likely] / weight[likely].sum(), expit(odds[likely])
