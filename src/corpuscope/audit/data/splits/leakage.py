"""Copies of a text in other folds, and copies with other labels."""

import re
import zlib
from itertools import pairwise

import numpy as np
import pandas as pd

from corpuscope.audit.data.splits.order import same_text_key
from corpuscope.audit.data.splits.splitter import TRAINING_ONLY

NEAR = 0.7  # the share of word pairs that two near copies have in common (Jaccard)
# MinHash with these bands proposes a pair at that similarity 98.8% of the time.
BANDS, ROWS_PER_BAND = 16, 4
COMPARISONS_PER_BAND = 5


def find_leaks(corpus: pd.DataFrame) -> pd.DataFrame:
    """Columns `row`, `kind` and `other` (the row it copies). Kinds: exact, near and conflict."""
    keys = pd.factorize(corpus.text.map(same_text_key))[0]
    folds = corpus.fold.clip(lower=TRAINING_ONLY).to_numpy()  # validation rows are on the training side
    exact = _partner(keys, folds)
    near = _near_copies(corpus.text.tolist(), folds, wanted=exact < 0)
    found = {"conflict": _partner(keys, corpus.label.to_numpy()), "exact": exact, "near": near}
    parts = [
        pd.DataFrame({"row": np.flatnonzero(other >= 0), "kind": kind, "other": other[other >= 0]})
        for kind, other in found.items()
    ]
    return pd.concat(parts, ignore_index=True)


def _partner(keys: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each row another with the same key and a different value, or -1."""
    order = np.lexsort((values, keys))
    first, last = (order[np.searchsorted(keys[order], keys, side) - (side == "right")] for side in ("left", "right"))
    return np.where(values[first] != values, first, np.where(values[last] != values, last, -1))


def _shingles(text: str) -> set[int]:
    words = ["", *re.findall(r"\w+", text.casefold()), ""]
    return {zlib.crc32(f"{a} {b}".encode()) for a, b in pairwise(words)} if words[2:] else {zlib.crc32(text.encode())}


def _near_copies(texts: list[str], folds: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    shingles = [np.fromiter(_shingles(text), np.uint64) for text in texts]
    flat, starts = np.concatenate(shingles), np.cumsum([0] + [len(entry) for entry in shingles[:-1]])
    random, partner = np.random.default_rng(0), np.full(len(texts), -1)
    for _ in range(BANDS):
        signature = np.zeros(len(texts), np.uint64)
        for scale, shift in random.integers(1, 2**63, (ROWS_PER_BAND, 2), dtype=np.uint64):
            signature = signature * scale + np.minimum.reduceat(flat * (scale | 1) + shift, starts)
        buckets: dict[int, list[int]] = {}
        for row, key in enumerate(signature.tolist()):
            buckets.setdefault(key, []).append(row)
        for rows in (np.array(rows) for rows in buckets.values() if len(rows) > 1):
            elsewhere = {fold: rows[folds[rows] != fold][:COMPARISONS_PER_BAND] for fold in set(folds[rows])}
            for row in rows[wanted[rows] & (partner[rows] < 0)]:
                near = (other for other in elsewhere[folds[row]] if _jaccard(shingles[row], shingles[other]) >= NEAR)
                partner[row] = next(near, -1)
    return partner


def _jaccard(a: np.ndarray, b: np.ndarray) -> float:
    shared = len(np.intersect1d(a, b, assume_unique=True))
    return shared / (len(a) + len(b) - shared)
