"""A Bayesian power law for a learning curve.

With r = n / N for the largest count N, the curve is `level + gain * (1 - r**-c)`: the usual
`a - b * n**-c`, written so that `gain` is what unlimited data would add. Small training sets are
noisier and get less weight. Neighbouring points share most of their training data, so part of the noise
is correlated. The exponent and the two noise scales are averaged over a grid.
"""

from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, softmax

MIN_POINTS = 4
LEVEL = 0.9
SMALLEST_RATIO = 1 / 20  # earlier points say little about the next doubling
EXPONENTS = (0.1, 0.2, 0.35, 0.5, 0.7, 1.0)
NOISE_SCALES = np.geomspace(0.001, 0.15, 8)
NOISE_DECAY = 0.5
CORRELATION_LENGTH = 1.0  # in log size
# The prior on the gain, as a share of the room left to improve. It makes a steep curve near the top level off.
GAIN_MEAN, GAIN_SD = 0.3, 0.3


class Extension(NamedTuple):
    middle: np.ndarray
    low: np.ndarray
    high: np.ndarray


def extrapolate(sizes: np.ndarray, scores: np.ndarray, ahead: np.ndarray) -> Extension | None:
    """The score expected at each size in `ahead`, with a 90% interval. None with too few points."""
    known = ~np.isnan(scores)
    if known.sum() < MIN_POINTS:
        return None
    sizes, scores = sizes[known], scores[known]
    used = sizes >= min(sizes[-1] * SMALLEST_RATIO, sizes[-MIN_POINTS])
    ratios = np.concatenate([sizes[used], ahead]) / sizes[-1]
    prior_mean, prior_covariances = _priors(ratios, scores[used])
    means, deviations, evidence = _condition(prior_mean, prior_covariances, scores[used])
    weights = softmax(evidence)
    quantiles = (0.5, (1 - LEVEL) / 2, (1 + LEVEL) / 2)
    return Extension(*(_mixture_quantile(means, deviations, weights, share) for share in quantiles))


def _priors(ratios: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A mean (models, points) and a covariance (models, points, points) for each cell of the grid."""
    level = float(np.mean(scores[-2:]))
    room = min(1 - level, 4 * level) + 0.02  # a class that is never predicted can stay at 0
    scale = np.minimum(ratios, 1) ** -NOISE_DECAY
    apart = np.abs(np.subtract.outer(np.log(ratios), np.log(ratios)))
    drift, jitter = np.outer(scale, scale) * np.exp(-apart / CORRELATION_LENGTH), np.diag(scale**2)
    means, covariances = [], []
    for exponent, drifting, jittering in product(EXPONENTS, NOISE_SCALES, NOISE_SCALES):
        shape = room * (1 - ratios**-exponent)
        means.append(level + GAIN_MEAN * shape)
        trend = 1 + GAIN_SD**2 * np.outer(shape, shape)
        covariances.append(trend + drifting**2 * drift + jittering**2 * jitter)
    return np.array(means), np.array(covariances)


def _condition(mean: np.ndarray, covariance: np.ndarray, seen: np.ndarray) -> tuple[np.ndarray, ...]:
    """Each Gaussian model's forecast and its deviation, and its log evidence."""
    n = len(seen)
    past, cross, residual = covariance[:, :n, :n], covariance[:, :n, n:], seen - mean[:, :n]
    solved = np.linalg.solve(past, np.concatenate([residual[..., None], cross], axis=2))
    forecast = mean[:, n:] + np.einsum("mpf,mp->mf", cross, solved[..., 0])
    variance = np.einsum("mff->mf", covariance[:, n:, n:]) - np.einsum("mpf,mpf->mf", cross, solved[..., 1:])
    evidence = -(np.einsum("mp,mp->m", residual, solved[..., 0]) + np.linalg.slogdet(past)[1]) / 2
    return forecast, np.sqrt(np.maximum(variance, 1e-12)), evidence


def _mixture_quantile(means: np.ndarray, deviations: np.ndarray, weights: np.ndarray, share: float) -> np.ndarray:
    """By bisection within 0 to 1, the range of F1."""
    low, high = np.zeros(means.shape[1]), np.ones(means.shape[1])
    for _ in range(22):
        middle = (low + high) / 2
        below = weights @ ndtr((middle - means) / deviations) < share
        low, high = np.where(below, middle, low), np.where(below, high, middle)
    return np.round((low + high) / 2, 5)
