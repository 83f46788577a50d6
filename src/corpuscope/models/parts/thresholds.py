"""From which probability a label applies, where a row may have several."""

import numpy as np

LOWEST, HIGHEST, UNSEEN = 0.05, 0.7, 0.5


def choose_thresholds(probabilities: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """(classes,) for the best F1, from held-out probabilities of training rows.

    The threshold that scored best is unsteady for a rare label. Half the best F1 is steady, but right only if the
    probabilities are calibrated. This is the mean of the two.
    """
    order = np.argsort(-probabilities, axis=0, kind="stable")
    hits, ranked = np.take_along_axis(targets, order, axis=0).cumsum(axis=0), np.sort(probabilities, axis=0)[::-1]
    f1 = 2 * hits / (np.arange(1, len(hits) + 1)[:, None] + hits[-1])
    between = (ranked + np.pad(ranked[1:], ((0, 1), (0, 0)))) / 2
    best = between[f1.argmax(axis=0), np.arange(targets.shape[1])]
    return np.where(hits[-1] > 0, np.clip((best + f1.max(axis=0) / 2) / 2, LOWEST, HIGHEST), UNSEEN)
