"""Whether held-out predictions say more about the labels than chance does. docs/methods.md states the test."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from corpuscope.audit import metrics

if TYPE_CHECKING:
    import pandas as pd

LEAST_KAPPA, LEAST_SHIFT_GAIN = 0.05, 0.03
# In standard errors. Folds learn from each other's rows, so chance reaches further than for independent rows.
BEYOND_SHUFFLES, BEYOND_DOCUMENTS, BEYOND_OWN_ROW = 3, 2, 4
SHIFTS = (-3, -2, -1, 1, 2, 3)
MAX_CELLS = 10_000_000  # rows times classes; a sample of the rows beyond this


@dataclass(frozen=True)
class Skill:
    kappa: float  # Cohen's: 0 by chance, 1 if always right
    learned: bool
    shift: int = 0  # if not 0, the predictions fit the labels this many rows further down the file better


def skill_of(rows: "pd.DataFrame", truth: np.ndarray, tested: np.ndarray, predicted: np.ndarray, classes: int) -> Skill:
    """`rows` and `truth` are of the whole corpus, and `predicted` is for its `tested` rows."""
    sample = np.random.default_rng(0).permutation(len(tested))[: MAX_CELLS // classes]
    tested, predicted = tested[sample], predicted[sample]
    given, said = (metrics.marks(labels, classes).astype(float) for labels in (truth[tested], predicted))
    differing = given.mean(axis=0) + said.mean(axis=0) - 2 * given.mean(axis=0) * said.mean(axis=0)
    given, said, groups = given - given.mean(axis=0), said - said.mean(axis=0), rows.group.to_numpy()[tested]
    excess = (given * said).sum(axis=1)  # each row's agreement beyond chance
    kappa = float(2 * excess.mean() / differing.sum()) if differing.any() else 0.0
    by_shuffling = np.sqrt(max(0, ((given.T @ given) * (said.T @ said)).sum()) / max(1, len(tested) - 1))
    by_order = rows.order.to_frame().set_index("order").index

    def gain_of(shift: int) -> float:
        other = by_order.get_indexer(rows.order.iloc[tested] + shift)
        shifted = metrics.marks(truth[np.where(other < 0, tested, other)], classes).astype(float)
        gain = ((shifted - shifted.mean(axis=0)) * said).sum(axis=1) - excess
        clear = gain.sum() > BEYOND_OWN_ROW * max(np.sqrt((gain**2).sum()), _error_of_sum(gain, groups))
        return float(2 * gain.mean() / differing.sum()) if clear else 0.0

    gain, shift = max((gain_of(shift), shift) for shift in SHIFTS)
    if gain >= LEAST_SHIFT_GAIN:
        return Skill(kappa, learned=False, shift=shift)
    by_chance = max(BEYOND_SHUFFLES * by_shuffling, BEYOND_DOCUMENTS * _error_of_sum(excess, groups))
    # With one text in every row, a model can still learn where in a document a label tends to stand.
    return Skill(kappa, bool(kappa >= LEAST_KAPPA and excess.sum() > by_chance and rows.text.nunique() > 1))


def _error_of_sum(values: np.ndarray, groups: np.ndarray) -> float:
    """The rows of a document succeed and fail together."""
    return float(np.sqrt((np.bincount(groups, values - values.mean()) ** 2).sum()))
