"""Folds that stay: a small change in the data moves few rows, and no state is needed."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from hashlib import shake_256

import numpy as np


def assign_folds(names: Sequence[str], folds: int, seed: int, strata: Sequence[Hashable] | None = None) -> np.ndarray:
    """A fold for each named group. Within each stratum, the folds' sizes differ by at most one.

    Groups choose in the order of their hashes, and each takes the fold that it prefers among those with room. What a
    stratum is called plays no part.
    """
    hashed = b"".join(shake_256(f"{seed} {name}".encode()).digest(8 * (folds + 1)) for name in names)
    draws = np.frombuffer(hashed, ">u8").reshape(len(names), folds + 1)
    preferences, assigned = draws[:, 1:].argsort(axis=1).tolist(), np.empty(len(names), np.int64)
    members = defaultdict(list)
    for group in draws[:, 0].argsort(kind="stable").tolist():
        members[strata[group] if strata else 0].append(group)
    for groups in members.values():
        assigned[groups] = _deal([preferences[group] for group in groups], folds)
    if strata and len(np.unique(assigned)) < folds:  # every stratum is tiny
        return assign_folds(names, folds, seed)
    return assigned


def _deal(preferences: list[list[int]], folds: int) -> list[int]:
    (size, larger), sizes, dealt = divmod(len(preferences), folds), [0] * folds, []
    for liked in preferences:
        fold = next(fold for fold in liked if sizes[fold] < size + bool(larger))
        sizes[fold] += 1
        larger -= sizes[fold] > size
        dealt.append(fold)
    return dealt
