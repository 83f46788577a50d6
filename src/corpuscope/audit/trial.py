"""What a study is given and what it returns."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # planning a run does not wait for NumPy
    import numpy as np


class Trial(NamedTuple):
    study: str
    step: str  # "3of40" on a size curve, "0.25" for a noise share, "all" otherwise
    fold: int
    repeat: int = 0


class Split(NamedTuple):
    x: float  # the trial's place on its study's axis
    train: "np.ndarray"
    train_labels: "np.ndarray"
    test: "np.ndarray"


def same_fit(trial: Trial) -> Trial:
    """The trial whose job serves this one. With no noise, a fit is the split study's first."""
    return Trial("split", "all", trial.fold) if trial.study.startswith("noise") and trial.step == "0" else trial
