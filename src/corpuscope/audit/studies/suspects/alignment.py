"""Labels that have slipped a few rows from their texts.

Labels come in runs, so a model still learns something from them, and its score only looks poor. It learns
clearly more from the labels that belong to the texts.
"""

import numpy as np
import pandas as pd

from corpuscope.audit.stats.skill import LEAST_KAPPA, error_of_sum
from corpuscope.models.parts.features import learn_features

SHIFTS = (-3, -2, -1, 1, 2, 3)
MAX_ROWS, MAX_CHARACTERS, MAX_CLASSES, FOLDS = 5_000, 500, 50, 3
CLEARLY = 4  # standard errors


def shift_of(rows: pd.DataFrame) -> int:
    """How many rows further down the file the texts' labels stand; 0 if they line up. `rows` have a label."""
    sample = np.sort(np.random.default_rng(0).permutation(len(rows))[:MAX_ROWS])
    groups = pd.factorize(rows.group.iloc[sample])[0]
    terms = learn_features(rows.text.iloc[sample].str[:MAX_CHARACTERS].tolist(), groups, MAX_CLASSES)[1]
    if not terms.shape[1]:
        return 0
    commonest = pd.Index(rows.label.value_counts().index[:MAX_CLASSES])
    labels = commonest.get_indexer(rows.label) + 1  # the rarer ones count as one

    def beyond_chance(shift: int) -> np.ndarray:
        """For each row, by complement naive Bayes out of fold."""
        other = pd.Index(rows.order).get_indexer(rows.order.iloc[sample] + shift)
        given = np.eye(len(commonest) + 1)[labels[np.where(other < 0, sample, other)]]
        said = np.zeros_like(given)
        for test in (groups % FOLDS == fold for fold in range(FOLDS)):
            counts = terms[~test].T @ given[~test]
            elsewhere = counts.sum(axis=1, keepdims=True) - counts + 0.3
            said[test, (terms[test] @ np.log(elsewhere / elsewhere.sum(axis=0))).argmin(axis=1)] = 1
        return ((given - given.mean(axis=0)) * (said - said.mean(axis=0))).sum(axis=1)

    own = beyond_chance(0)
    shift, best = max(((shift, beyond_chance(shift)) for shift in SHIFTS), key=lambda pair: pair[1].sum())
    gain, attainable = best - own, 1 - ((np.bincount(labels) / len(labels)) ** 2).sum()
    error = max(np.sqrt((gain**2).sum()), error_of_sum(gain, groups))
    clear = min(gain.sum(), best.sum()) > max(CLEARLY * error, LEAST_KAPPA * attainable * len(sample))
    return shift if clear else 0
