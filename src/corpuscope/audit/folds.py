"""Assign groups of rows to folds, whatever order the rows came in."""

import hashlib
from collections.abc import Sequence

import numpy as np


def assign_folds(names: Sequence[str], folds: int, seed: int, strata: Sequence[int] | None = None) -> np.ndarray:
    """A fold for each named group. Groups are dealt out in turn, stratum by stratum, so no fold is empty."""
    keys = [hashlib.sha256(f"{seed} {name}".encode()).digest() for name in names]
    order = sorted(range(len(names)), key=lambda group: (strata[group] if strata is not None else 0, keys[group]))
    assigned = np.empty(len(names), dtype=np.int64)
    assigned[order] = np.arange(len(names)) % folds
    return assigned
