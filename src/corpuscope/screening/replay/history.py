"""The audit's questions, put to a screening history: how much of it is needed, and what do its errors cost?"""

import numpy as np
import pandas as pd

from corpuscope.screening.ranking import measures
from corpuscope.screening.ranking.rank import Screen
from corpuscope.screening.ranking.rankers.base import Ranker
from corpuscope.screening.ranking.validation import assign_folds

SHARES = (0.05, 0.1, 0.2, 0.4, 0.7, 1.0)
ERROR_RATES = (0, 0.05, 0.1, 0.2, 0.3)
REPEATS = 3
MIN_TEST_INCLUSIONS = 10
COLUMNS = ["study", "x", "seed", "records", "wss_95"]


def history_study(screen: Screen, ranker: Ranker, seed: int) -> pd.DataFrame:
    """Tested on the replayed updates, or else on the history's last fold. Empty if that has too few inclusions."""
    if screen.is_new:
        return pd.DataFrame(columns=COLUMNS)
    train, test = screen.history, screen.candidates
    if not len(test) or screen.records.included.iloc[test].isna().any():
        folds, _ = assign_folds(screen.included(train), screen.years(train), seed)
        train, test = train[folds < folds.max()], train[folds == folds.max()]
    included, truth, rows = screen.included(train), screen.included(test), []
    if truth.sum() < MIN_TEST_INCLUSIONS:
        return pd.DataFrame(columns=COLUMNS)
    for repeat in range(seed, seed + REPEATS):
        order = np.random.default_rng(repeat).permutation(len(train))
        trials = [("amount", share, np.sort(order[: round(share * len(train))]), included) for share in SHARES]
        trials += [("errors", rate, np.arange(len(train)), with_errors(included, order, rate)) for rate in ERROR_RATES]
        for study, x, used, labels in trials:
            if 0 < labels[used].sum() < len(used):
                scores = ranker.fit(train[used], labels[used])(test)
                rows.append((study, x, repeat, len(used), measures.wss(measures.in_ranked_order(truth, scores))))
    return pd.DataFrame(rows, columns=COLUMNS)


def with_errors(included: np.ndarray, order: np.ndarray, rate: float) -> np.ndarray:
    """Screeners miss `rate` of the inclusions, and wrongly include as many other records."""
    count, labels = round(rate * included.sum()), included.copy()
    labels[order[included[order]][:count]] = False
    labels[order[~included[order]][:count]] = True
    return labels
