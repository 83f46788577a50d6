"""What a study is given and what it returns."""

from typing import NamedTuple

import numpy as np


class Trial(NamedTuple):
    study: str
    step: str  # "3of40" on a size curve, "0.25" for a noise share, "all" otherwise
    fold: int
    repeat: int = 0


class Split(NamedTuple):
    x: float  # the trial's place on its study's axis
    train: np.ndarray
    train_labels: np.ndarray
    test: np.ndarray
