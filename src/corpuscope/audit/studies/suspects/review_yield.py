"""What a round of review found, and whether reading on would pay."""

from dataclasses import dataclass

import numpy as np

FEWEST_CHECKED = 10
MOST_JUDGED_BY = 100
WORTH_READING = 0.1  # wrong labels for each row read


@dataclass(frozen=True)
class Reviewed:
    checked: int
    wrong: int
    # The share that was wrong among the checked rows that were least in doubt, which the next are most like,
    # with a 90% interval. None if too few were checked, or none was confirmed.
    last: int = 0
    share_low: float | None = None
    share_high: float | None = None
    stronger_left: int = 0  # unchecked rows that are more in doubt than the typical one of those

    @property
    def pays(self) -> bool | None:
        if self.share_low is None or self.share_high is None:
            return None
        if self.share_low >= WORTH_READING:
            return True
        return False if self.share_high < 1.5 * WORTH_READING and self.stronger_left < self.last else None


def reviewed(doubt: np.ndarray, checked: np.ndarray, wrong: np.ndarray) -> Reviewed | None:
    """`doubt` is in each row's label as it was before any correction."""
    from scipy.special import betaincinv

    rows = np.flatnonzero(checked)
    if len(rows) < FEWEST_CHECKED or wrong[rows].all():
        return Reviewed(len(rows), int(wrong[rows].sum())) if len(rows) else None
    last = rows[np.argsort(doubt[rows], kind="stable")[: min(MOST_JUDGED_BY, max(FEWEST_CHECKED, len(rows) // 2))]]
    found = wrong[last].sum()
    low, high = betaincinv(found + 0.5, len(last) - found + 0.5, [0.05, 0.95])  # Jeffreys' interval
    stronger = (doubt[~checked] > np.median(doubt[last])).sum()
    return Reviewed(len(rows), int(wrong[rows].sum()), len(last), float(low), float(high), int(stronger))
