"""A logistic regression that turns several scores for each class into probabilities.

Each kind of score has one weight that all classes share, and each class may depart from it at a price. So a rare
class borrows from the others, and a handful of rows gives about the expected sum of the scores. scikit-learn's
logistic regression cannot share weights.
"""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, softmax

from corpuscope.models.base import Parameters, Training
from corpuscope.models.parts.thresholds import choose_thresholds

MAX_CELLS = 30_000_000  # rows times kinds times classes; a sample of the rows beyond this
OWN_PENALTY, SHARED_PENALTY, BIAS_PENALTY = 50.0, 3.0, 0.1
STEPS = 100
CLEARLY_ABSENT = -0.5

Scores = Sequence[np.ndarray]  # for each kind, (rows, classes), or (rows, 1) if it is the same for every class


def fit_last(scores: Scores, training: Training, expected: Sequence[float], name: str = "stack") -> Parameters:
    """The stage that gives a model's answer: its weights, and with several labels a row their thresholds."""
    weights = fit(scores, training, expected)
    if not training.multi_label:
        return {name: weights}
    held_out = expit(_logits(weights, _with_other_labels(scores)))
    return {name: weights, "thresholds": choose_thresholds(held_out, training.labels)}


def predict(parameters: Parameters, scores: Scores, name: str = "stack") -> np.ndarray:
    if "thresholds" in parameters:
        return expit(_logits(parameters[name], _with_other_labels(scores)))
    return softmax(_logits(parameters[name], scores), axis=1)


def fit(scores: Scores, training: Training, expected: Sequence[float]) -> np.ndarray:
    """(kinds + 1, classes) weights, the intercept last. `expected` weighs the first kinds before any evidence."""
    targets, scores = training.targets, _with_other_labels(scores) if training.multi_label else scores
    sample = slice(None, None, targets.size * len(scores) // MAX_CELLS + 1)
    truth = np.ascontiguousarray(targets[sample].T, dtype=np.float32)
    design = np.ones((len(truth), len(scores) + 1, truth.shape[1]), np.float32)  # (classes, kinds + 1, rows)
    for kind, values in enumerate(scores):
        design[:, kind] = values[sample].T
    centre = design.mean(axis=2)
    centre[:, -1] = 0
    design -= centre[:, :, None]

    # A point has a row of departures from `usual` that all classes share, and then a row for each class.
    share = (truth.sum(axis=1) + 0.1) / (truth.shape[1] + 0.2)
    usual = np.tile(np.pad(expected, (0, design.shape[1] - len(expected))), (len(truth), 1))
    usual[:, -1] = np.log(share / (1 - share) if training.multi_label else share)
    penalty = np.full((len(truth) + 1, design.shape[1]), OWN_PENALTY)
    penalty[0], penalty[:, -1] = SHARED_PENALTY, BIAS_PENALTY
    # Steps in units of the rough curvature need a fraction of the iterations.
    curvature = np.einsum("ckr,ckr->ck", design, design) * (share * (1 - share) / 2)[:, None]
    unit = (_with_sum(curvature) + penalty) ** -0.5

    def loss(steps: np.ndarray) -> tuple[float, np.ndarray]:
        point = steps.reshape(unit.shape) * unit
        weights = (usual + point[0] + point[1:]).astype(np.float32)
        value, error = _cross_entropy((weights[:, None] @ design)[:, 0], truth, training.multi_label)
        slope = _with_sum((design @ error[:, :, None])[:, :, 0]) + penalty * point
        return value + (penalty * point**2).sum() / 2, (slope * unit).ravel()

    found = minimize(loss, np.zeros(unit.size), jac=True, method="L-BFGS-B", options={"maxiter": STEPS, "ftol": 1e-7})
    point = found.x.reshape(unit.shape) * unit
    weights = usual + point[0] + point[1:]
    weights[:, -1] -= (centre * weights).sum(axis=1)
    return weights.T


def _with_other_labels(scores: Scores) -> Scores:
    """Independent labels may still come together or exclude each other, so each sees the others' first scores."""
    raised = np.maximum(scores[0] - CLEARLY_ABSENT, 0)
    return [*scores, scores[0].max(axis=1, keepdims=True), raised.sum(axis=1, keepdims=True) - raised]


def _logits(weights: np.ndarray, scores: Scores) -> np.ndarray:
    return sum((values * weight for values, weight in zip(scores, weights[:-1], strict=True)), start=weights[-1])


def _with_sum(by_class: np.ndarray) -> np.ndarray:
    return np.vstack([by_class.sum(axis=0), by_class])


def _cross_entropy(logits: np.ndarray, truth: np.ndarray, independent: bool) -> tuple[float, np.ndarray]:
    """Its sum over (classes, rows), and its gradient at the logits."""
    if independent:
        totals = np.maximum(logits, 0) + np.log1p(np.exp(-np.abs(logits)))
    else:
        logits = logits - logits.max(axis=0)
        totals = np.log(np.exp(logits).sum(axis=0))
    return totals.sum(dtype=np.float64) - (logits * truth).sum(dtype=np.float64), np.exp(logits - totals) - truth
