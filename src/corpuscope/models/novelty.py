"""Whether new texts are unlike the training data: by the words that no training text has, or by their use of words."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
import pandas as pd
from scipy import sparse

from corpuscope.models import word_use
from corpuscope.models.base import Parameters
from corpuscope.models.parts.terms import WORDS

KNOWN, USUAL = "novelty_words", "novelty_usual"
# New texts are unlike the old if they have this many times the usual share, beyond chance.
FACTOR, ERRORS = 1.5, 3


class Seen(NamedTuple):
    """Some new documents."""

    counts: np.ndarray  # (documents, 2): how many words are unknown, and how many there are
    profiles: sparse.csr_matrix


def _words(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Each word's hash, and its text. Numbers are left out, since they are new in every document."""
    hashed = [[crc32(word.encode()) for word in WORDS.findall(text.casefold()) if word.isalpha()] for text in texts]
    return np.array([word for own in hashed for word in own], np.int64), np.repeat(
        np.arange(len(texts)), list(map(len, hashed))
    )


def learn(texts: Sequence[str], documents: np.ndarray) -> Parameters:
    """The usual share comes from setting each training document against the others."""
    words, rows = _words(texts)
    table = pd.DataFrame({"word": words, "document": documents[rows]})
    shares = (table.groupby("word").document.transform("nunique") == 1).groupby(table.document).mean()
    usual = [shares.mean(), shares.std(ddof=0), shares.quantile(0.99)] if len(shares) else [1, 0, 1]
    profiles = word_use.profiles(words, rows, np.unique(documents, return_inverse=True)[1])
    return {KNOWN: np.unique(words), USUAL: np.array(usual, float)} | word_use.learn(profiles)


def by_document(parameters: Parameters, texts: Sequence[str], documents: np.ndarray) -> Seen:
    """`documents` are numbered from 0."""
    words, rows = _words(texts)
    size, is_unknown = int(documents.max(initial=-1)) + 1, ~np.isin(words, parameters[KNOWN])
    counts = np.column_stack([np.bincount(documents[rows], weights, size) for weights in (is_unknown, None)])
    return Seen(counts, word_use.profiles(words, rows, documents))


def share_unknown(counts: np.ndarray) -> np.ndarray:
    return counts[..., 0] / np.maximum(counts[..., 1], 1)


def how_unlike(parameters: Parameters, seen: Sequence[Seen]) -> str:
    """In words, or empty if the texts resemble the training data."""
    counts = np.concatenate([part.counts for part in seen])
    if _too_many_unknown(parameters, counts):
        unknown, usual = share_unknown(counts.sum(axis=0)), parameters[USUAL][0]
        return f"{unknown:.1%} of their words never occur in it, where {usual:.1%} is usual"
    distance = word_use.distance(parameters, sparse.vstack([part.profiles for part in seen], format="csr"))
    return "they use its words in clearly other proportions" * (distance > word_use.LIMIT)


def _too_many_unknown(parameters: Parameters, counts: np.ndarray) -> bool:
    """Each document weighs as much as its words, so that one odd scrap does not speak for all."""
    mean, spread, _ = parameters[USUAL]
    error = spread * np.linalg.norm(counts[:, 1]) / max(counts[:, 1].sum(), 1)
    return bool(share_unknown(counts.sum(axis=0)) > FACTOR * mean + ERRORS * error)


def stand_out(parameters: Parameters, shares: np.ndarray) -> np.ndarray:
    mean, _, highest = parameters[USUAL]
    return shares > max(highest, FACTOR * mean)
