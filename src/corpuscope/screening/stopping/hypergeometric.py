"""The hypergeometric stopping test of Callaghan and Müller-Hansen (2020), made safe to ask after every decision."""

from bisect import bisect_left
from fractions import Fraction

import numpy as np
from scipy.stats import hypergeom


def fewest_missed(found: int, recall: float) -> int:
    """The fewest unread inclusions that would put recall below the target. In floats, 33 / 0.55 is under 60."""
    return found // Fraction(str(recall)) + 1 - found


def threshold(found: int, recall: float, confidence: float) -> float:
    """What p must be below, for the confidence to hold however often the test is asked.

    Every tail and every look is one more chance of a small p, and the more inclusions may be missed, the more
    such chances there are. In a random order, which is the worst that the test allows for, they multiply the risk
    by less than (missed + 3) / 2. benchmarks/stopping_risk.py measures that.
    """
    return float(2 * (1 - Fraction(str(confidence))) / (fewest_missed(found, recall) + 3))


def p_value(decisions: np.ndarray, total: int, recall: float, start: int = 0) -> float:
    """The published evidence against "recall is still below the target", from decisions in reading order.

    Each tail of the reading counts as a draw from the records that were unread when it began. The first
    `start` decisions were made before some record joined the list, so they are no draw from today's list. No tail
    reaches into them, though their inclusions count as found.
    """
    missed, unread = fewest_missed(int(decisions.sum()), recall), total - len(decisions)
    return _least_chance(*_tails(decisions[start:]), missed, unread)


def may_stop(decisions: np.ndarray, total: int, recall: float, confidence: float, start: int = 0) -> bool:
    """Whether p is below the threshold."""
    found, unread = int(decisions.sum()), total - len(decisions)
    missed, (inclusions, lengths) = fewest_missed(found, recall), _tails(decisions[start:])
    # A tail with the inclusions expected, or more, has a chance of at least a half. Most are such, and cost time.
    poor = inclusions * unread < missed * lengths
    p = _least_chance(inclusions[poor], lengths[poor], missed, unread)
    return p < threshold(found, recall, confidence) * (1 - 1e-9)  # a tie does not pass, however it is rounded


def further_exclusions_needed(
    decisions: np.ndarray, total: int, recall: float, confidence: float, start: int = 0
) -> int:
    """How many more records in a row must be exclusions before the test passes."""

    def passes(more: int) -> bool:
        return may_stop(np.append(decisions, np.zeros(more, bool)), total, recall, confidence, start)

    return 0 if passes(0) else bisect_left(range(total - len(decisions)), True, key=passes)


def _tails(draws: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Their inclusions and lengths. Among tails with the same inclusions, only the longest can be the strongest."""
    lengths = np.append(np.flatnonzero(draws[::-1]), len(draws))
    return np.arange(len(lengths)), lengths


def _least_chance(inclusions: np.ndarray, lengths: np.ndarray, missed: int, unread: int) -> float:
    """Over the tails, of holding so few inclusions if `missed` more are among the unread records."""
    if missed > unread:
        return 0.0  # too few records are left for the target to be missed
    return float(hypergeom.cdf(inclusions, unread + lengths, missed + inclusions, lengths).min(initial=1).clip(0, 1))
