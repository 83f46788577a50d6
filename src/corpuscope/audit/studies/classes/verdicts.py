"""What to do about a class. docs/methods.md states the rules."""

from dataclasses import dataclass
from math import isnan, nan

GOOD_F1 = 0.85
USEFUL_GAIN, USEFUL_LEAD = 0.015, 0.05
FEW_ROWS, FEW_GROUPS = 50, 3

ENOUGH, COLLECT, REVIEW, UNKNOWN = "enough data", "collect more", "review the definition", "cannot be told"
OTHER_MODEL, RESPELL = "use another model", "correct the spelling"


@dataclass(frozen=True)
class Gain:
    """In F1, for twice the documents: forecast with its interval, and measured over the last doubling."""

    expected: float
    low: float
    high: float
    last: float
    last_low: float  # NaN with a single split


@dataclass(frozen=True)
class Rival:
    """The other model that learns a class best, and its lead over the main one. All are NaN without a comparison."""

    f1: float = nan
    lead: float = nan
    lead_low: float = nan


def verdict(f1: float, rows: int, groups: int, gain: Gain, rival: Rival, *, learned: bool = True) -> str:
    """`learned` is whether the main model learned anything at all."""
    alone = _by_data(f1, rows, groups, gain) if learned else UNKNOWN
    if alone in (REVIEW, UNKNOWN) and (rival.f1 >= GOOD_F1 or rival.lead >= USEFUL_LEAD):
        return OTHER_MODEL if rival.lead_low > 0 else UNKNOWN
    return alone


def _by_data(f1: float, rows: int, groups: int, gain: Gain) -> str:
    if isnan(f1):
        return UNKNOWN

    if rows < FEW_ROWS or groups < FEW_GROUPS:
        return COLLECT
    if f1 >= GOOD_F1:
        return ENOUGH
    # A power law never quite levels off, so the class must also have gained when its data last doubled.
    still_rising = gain.last >= USEFUL_GAIN and not gain.last_low <= 0
    if gain.expected >= USEFUL_GAIN:
        return COLLECT if gain.low > 0 and still_rising else UNKNOWN
    # "More data won't help" needs an interval that rules out a large gain.
    return REVIEW if gain.high < 4 * USEFUL_GAIN and rows >= 2 * FEW_ROWS else UNKNOWN
