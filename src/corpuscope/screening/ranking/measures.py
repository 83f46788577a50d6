"""Effort and gain. Each function takes the true decisions in ranked order."""

from math import ceil

import numpy as np


def in_ranked_order(included: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return included[np.argsort(-scores, kind="stable")]


def read_for_recall(ranked: np.ndarray, recall: float) -> int:
    """How many records are read on reaching `recall`."""
    return int(np.flatnonzero(ranked)[ceil(recall * ranked.sum() - 1e-9) - 1]) + 1


def wss(ranked: np.ndarray, recall: float = 0.95) -> float:
    """Work saved over sampling: the recall, less the share read on reaching it."""
    return recall - read_for_recall(ranked, recall) / len(ranked)


def elbow(ranked: np.ndarray) -> int:
    """The count at which the gain curve is furthest above the diagonal."""
    return int(np.argmax(np.cumsum(ranked) / ranked.sum() - np.arange(1, len(ranked) + 1) / len(ranked))) + 1


def hours_saved(candidates: int, read: int, records_per_hour: float) -> float:
    return (candidates - read) / records_per_hour


def gain_curve(ranked: np.ndarray, points: int = 400) -> dict[str, np.ndarray]:
    read = np.unique(np.linspace(0, len(ranked), points + 1).round().astype(int))
    return {
        "read": read,
        "share_read": read / len(ranked),
        "recall": np.append(0, np.cumsum(ranked))[read] / ranked.sum(),
    }
