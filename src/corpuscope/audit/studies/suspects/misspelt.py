"""Rare classes whose name is a slip for a common one's, as `Fcats` is for `Facts`."""

import re
import unicodedata
from collections.abc import Mapping

import numpy as np
import pandas as pd
from rapidfuzz.distance import OSA

from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.stats import metrics
from corpuscope.core.spelling import label_key

RARER = 5  # times; a slip has at most this part of the rows of the class that was meant
SHORT_WORD, LONG_WORD = 3, 10  # letters; one slip makes another word of the first, and the second may hold two
REAL_F1 = 0.5  # a class that a model tells from its namesake this well is a real one
_NUMERAL = re.compile(r"[ivx]+[a-d]?")
_PREFIXES = "a ab an de en ex hyper hypo il im in inter intra ir macro micro re un".split()
_ROLES = ("ee", "er", "or")  # employee and employer


def is_slip(written: str, meant: str) -> bool:
    """Numbers, signs, single letters and prefixes tell real classes apart, so they are never slips."""
    ours, theirs = (re.findall(r"[^\W\d_]+|\d+|[^\w\s\-.,;:']", label_key(name)) for name in (written, meant))
    if len(ours) != len(theirs) or ours == theirs:
        return "".join(ours) == "".join(theirs) and not any(map(str.isdigit, ours))
    (word, right), *others = [pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1]]
    if others or len(word) < SHORT_WORD or not all(map(_is_spelled, word + right)) or _NUMERAL.fullmatch(right):
        return False
    if len(right) <= SHORT_WORD:
        return len(right) == SHORT_WORD and set(word) == set(right) and OSA.distance(word, right) == 1
    slips = 2 if len(right) >= LONG_WORD and set(word) <= set(right) else 1
    return OSA.distance(word, right) <= slips and not _are_opposites(word, right)


def _is_spelled(character: str) -> bool:
    """A Chinese character is a word by itself."""
    return character.isalpha() and unicodedata.east_asian_width(character) != "W"


def _are_opposites(first: str, second: str) -> bool:
    def stems(word: str) -> set[str]:
        return {word.removeprefix(start) for start in _PREFIXES} | {
            word.removesuffix(end) + "+" for end in _ROLES if word.endswith(end)
        }

    return bool(stems(first) & stems(second))


def misspellings(rows: pd.DataFrame, about: CorpusFacts, f1: Mapping[str, float]) -> dict[str, str]:
    """By each slip, the class that was meant. `rows` have a label, and `f1` is any model's for each class.

    A class is real if a person has confirmed a row of it, or if a model has learned it.
    """
    marks = metrics.marks(about.truth(rows.label.to_numpy()), len(about.classes))
    sizes = dict(zip(about.classes, marks.sum(axis=0), strict=True))
    confirmed = set(np.array(about.classes)[marks[rows.confirmed.to_numpy()].any(axis=0)])
    commonest, found = sorted(sizes, key=lambda name: -sizes[name]), {}
    for name in (name for name in sizes if name not in confirmed and not f1.get(name, 0) >= REAL_F1):
        common = (other for other in commonest if sizes[other] >= RARER * max(1, sizes[name]))
        if meant := next((other for other in common if is_slip(name, other)), None):
            found[name] = meant
    return found


def respelled(probabilities: np.ndarray, truth: np.ndarray, slips: Mapping[str, str], classes: list[str]) -> np.ndarray:
    """A row with a slip surely has the class that was meant, and no row is given the slip."""
    found, marks = probabilities.copy(), metrics.marks(truth, len(classes))
    for slip, meant in (map(classes.index, pair) for pair in slips.items()):
        if truth.ndim == 1:
            found[:, meant] += found[:, slip]
            found[marks[:, slip]] = 0
        found[:, slip], found[marks[:, slip], meant] = 0, 1
    return found
