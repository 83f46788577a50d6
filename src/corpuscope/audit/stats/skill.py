"""Whether held-out predictions say more about the labels than chance does. docs/methods.md states the test."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from corpuscope.audit.stats import metrics

if TYPE_CHECKING:
    import pandas as pd

LEAST_KAPPA = 0.05
# In standard errors. Folds learn from each other's rows, so chance reaches further than for independent rows.
BEYOND_SHUFFLES, BEYOND_DOCUMENTS = 3, 2
LEAST_ROWS = 4  # of a class; with fewer, a model sees one or two examples of it
MAX_CELLS = 10_000_000  # rows times classes; a sample of the rows beyond this


@dataclass(frozen=True)
class Skill:
    kappa: float  # Cohen's: 0 by chance, 1 if always right
    learned: bool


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
    by_chance = max(BEYOND_SHUFFLES * by_shuffling, BEYOND_DOCUMENTS * error_of_sum(excess, groups))
    return Skill(kappa, bool(kappa >= LEAST_KAPPA and excess.sum() > by_chance and _can_teach(rows, truth)))


def _can_teach(rows: "pd.DataFrame", truth: np.ndarray) -> bool:
    """With one text in every row, a model can still learn where in a document a label tends to stand."""
    sizes = np.bincount(truth) if truth.ndim == 1 else truth.sum(axis=0)
    return rows.text.nunique() > 1 and 2 * sizes[sizes >= LEAST_ROWS].sum() > sizes.sum()


def error_of_sum(values: np.ndarray, groups: np.ndarray) -> float:
    """The rows of a document succeed and fail together."""
    return float(np.sqrt((np.bincount(groups, values - values.mean()) ** 2).sum()))
