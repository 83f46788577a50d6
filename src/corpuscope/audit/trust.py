"""How far the cross-validated score can be trusted."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtrit  # the quantile of t; scipy.stats takes a second to import

from corpuscope.audit import metrics
from corpuscope.audit.scores import Prediction

LEVEL, POWER = 0.95, 0.8
MIN_GROUPS = 8  # with fewer documents the interval's own width is too uncertain to quote
MAX_BLOCKS = 2_000  # documents are pooled into this many blocks, which bounds the memory


def trust(predictions: Sequence[Prediction], corpus: pd.DataFrame, classes: int) -> dict[str, Any]:
    """`predictions` are those of the split study: every fold, under every seed."""
    labels, groups, folds = corpus.label.to_numpy(), corpus.group.to_numpy(), corpus.fold.to_numpy()
    seeds = sorted({fit.seed for fit in predictions})
    predicted = np.empty((len(seeds), len(corpus)), dtype=np.int64)
    for fit in predictions:
        predicted[seeds.index(fit.seed), fit.rows] = fit.predicted

    def by_fold(truth: np.ndarray) -> np.ndarray:
        return np.array([metrics.weighted_f1(metrics.tally(truth, row, classes, folds)) for row in predicted]).T

    scores = by_fold(labels)
    facts = {
        "f1": scores.mean(),
        "fold_low": scores.mean(axis=1).min(),
        "fold_high": scores.mean(axis=1).max(),
    }
    facts |= {"seeds": len(seeds), "variance": variance_shares(scores)}
    if not corpus.label.equals(corpus.original):
        facts["f1_against_original"] = by_fold(corpus.original.to_numpy()).mean()
    if groups.max() + 1 >= MIN_GROUPS:
        facts |= _interval(labels, predicted, groups % MAX_BLOCKS, classes, scores)
    return facts


def _interval(
    labels: np.ndarray, predicted: np.ndarray, blocks: np.ndarray, classes: int, scores: np.ndarray
) -> dict[str, float | None]:
    """Sentences of one document succeed and fail together, so the jackknife leaves out whole documents."""
    left_out = []
    for row in predicted:
        counts = metrics.tally(labels, row, classes, blocks)
        left_out.append(metrics.weighted_f1(counts.sum(axis=0) - counts))
    # The spread between folds also sees the training side, and uneven folds.
    between_folds = scores.mean(axis=1).std(ddof=1) / np.sqrt(len(scores))
    error = max(jackknife_error(np.mean(left_out, axis=0)), between_folds)
    critical, for_power = stdtrit(blocks.max(), [(1 + LEVEL) / 2, POWER])
    half_width, reach = critical * error, critical + for_power
    twins = [jackknife_error(first - second) for first, second in combinations(left_out, 2)]
    return {
        "low": max(0.0, scores.mean() - half_width),
        "high": min(1.0, scores.mean() + half_width),
        "detectable_unrelated": reach * np.sqrt(2) * error,
        "detectable_similar": reach * np.mean(twins) if twins else None,
    }


def jackknife_error(left_out: np.ndarray) -> float:
    return float(np.sqrt((len(left_out) - 1) * left_out.var()))


def variance_shares(scores: np.ndarray) -> dict[str, float] | None:
    """One-way random-effects analysis of a (folds, seeds) table. It needs two seeds."""
    seeds = scores.shape[1]
    if seeds < 2:
        return None
    seed = scores.var(axis=1, ddof=1).mean()
    split = max(0.0, scores.mean(axis=1).var(ddof=1) - seed / seeds)
    if split + seed < 1e-12:
        return None
    return {"split_share": split / (split + seed), "split_sd": np.sqrt(split), "seed_sd": np.sqrt(seed)}
