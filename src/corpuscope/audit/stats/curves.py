"""The mean curve of a series of fits."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Curve:
    x: list[float]
    f1: list[float]

    def nearest(self, x: float) -> int:
        return int(np.argmin(np.abs(np.array(self.x) - x)))


def mean_curve(overall: "pd.DataFrame", series: str) -> Curve:
    curve = overall[overall.study == series].groupby("x").weighted_f1.mean()
    return Curve(curve.index.tolist(), curve.tolist())
