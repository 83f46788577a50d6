"""Logistic regression by Newton's method. scikit-learn's would copy a large history at four times its size."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg
from scipy.special import expit

TOLERANCE = 0.01  # the gradient's length at the end, as a share of that at the start
MOST_STEPS = 50


def fit_logistic(
    blocks: Sequence[sparse.csr_matrix], included: np.ndarray, cost: np.ndarray, offset: np.ndarray | float = 0.0
) -> np.ndarray:
    """The slopes and, last, the intercept, that minimise half their squares plus each row's `cost` times its log loss.

    `blocks` hold the rows in order. `offset` is what another model already makes of each.
    """
    ends, size = np.cumsum([block.shape[0] for block in blocks])[:-1], blocks[0].shape[1] + 1
    turned = [block.T for block in blocks]

    def scores(slopes: np.ndarray) -> np.ndarray:
        return np.concatenate([block @ slopes[:-1] for block in blocks]) + slopes[-1]

    def summed(values: np.ndarray) -> np.ndarray:
        total, values = np.zeros(size, np.float32), values.astype(np.float32)
        for block, own in zip(turned, np.split(values, ends), strict=True):
            total[:-1] += block @ own
        total[-1] = values.sum()
        return total

    def loss(slopes: np.ndarray, margins: np.ndarray) -> float:
        return float(
            np.square(slopes, dtype=float).sum() / 2 + cost @ np.logaddexp(0, np.where(included, -margins, margins))
        )

    slopes, margins, enough = np.zeros(size, np.float32), np.zeros(len(included)) + offset, 0.0
    for _ in range(MOST_STEPS):
        chance = expit(margins)
        gradient, curvature = slopes + summed(cost * (chance - included)), cost * chance * (1 - chance)
        if np.linalg.norm(gradient) <= (enough := enough or TOLERANCE * float(np.linalg.norm(gradient))):
            break
        hessian = LinearOperator((size, size), lambda v, c=curvature: v + summed(c * scores(v)), dtype=np.float32)
        step = cg(hessian, -gradient, rtol=0.2, maxiter=100)[0]
        moved, now = scores(step), loss(slopes, margins)
        length = next((n for n in 0.5 ** np.arange(20) if loss(slopes + n * step, margins + n * moved) < now), 0)
        slopes, margins = slopes + np.float32(length) * step, margins + length * moved
    return slopes
