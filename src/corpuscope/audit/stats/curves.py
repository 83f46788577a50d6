"""The mean curves of the size and noise studies."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from corpuscope.audit.stats.trust import Estimate

if TYPE_CHECKING:
    import pandas as pd

NOTABLE_LOSS = 0.1  # of the clean F1


@dataclass(frozen=True)
class Curve:
    x: list[float]
    f1: list[float]

    def nearest(self, x: float) -> int:
        return int(np.argmin(np.abs(np.array(self.x) - x)))


@dataclass(frozen=True)
class NoiseCurve(Curve):
    harmful_from: float | None  # the first share of wrong labels that costs a tenth of the clean F1

    def in_words(self, errors: str) -> str:
        if self.harmful_from is None:
            return f"{errors} cost less than a tenth of the score with up to {self.x[-1]:.0%} of the labels wrong."
        return f"{errors} first cost a tenth of the score with {self.harmful_from:.0%} of the labels wrong."


def mean_curve(overall: "pd.DataFrame", series: str) -> Curve:
    curve = overall[overall.study == series].groupby("x").weighted_f1.mean()
    return Curve(curve.index.tolist(), curve.tolist())


def noise_curve(overall: "pd.DataFrame", series: str) -> NoiseCurve:
    curve = mean_curve(overall, series)
    harmful = (x for x, f1 in zip(curve.x, curve.f1, strict=True) if f1 < (1 - NOTABLE_LOSS) * curve.f1[0])
    return NoiseCurve(curve.x, curve.f1, next(harmful, None))


def cost_of_errors(overall: "pd.DataFrame", series: list[str], likely: float, most: float) -> Estimate:
    """The F1 lost with the `likely` share of wrong labels, read off the noise curves, which start at no errors.

    The interval runs from the mildest kind of error at that share to the worst kind at the share `most`.
    """
    from scipy.special import stdtrit

    def lost(name: str, share: float) -> np.ndarray:
        curves = overall[overall.study == name].pivot_table("weighted_f1", "x", "fold")
        return np.array([curve.iloc[0] - np.interp(share, curve.index, curve) for _, curve in curves.items()])

    def reach(by_fold: np.ndarray) -> float:
        return stdtrit(len(by_fold) - 1, 0.95) * by_fold.std(ddof=1) / np.sqrt(len(by_fold)) if len(by_fold) > 1 else 0

    losses = [lost(name, share) for share in (likely, most) for name in series]
    low, high = min(loss.mean() - reach(loss) for loss in losses), max(loss.mean() + reach(loss) for loss in losses)
    low = low if len(losses[0]) > 1 else min(low, 0)  # one split cannot tell a small loss from chance
    return Estimate(float(np.mean(losses[: len(series)])), low, high)
