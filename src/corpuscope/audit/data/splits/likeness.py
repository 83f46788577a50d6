"""Pairs of texts that share most of their words and word pairs, found in about linear time."""

import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy import sparse

NEAR = 0.5  # the least likeness: shared terms over all terms (Jaccard)
SHORT = 4  # added to all terms, since a few words are alike by chance more easily than many
HASHES, LEAST_AGREEING = 32, 9  # MinHash; a pair at NEAR has fewer in common once in 300 times
SORTINGS = 32
BLOCK = 4_096
# Chinese and Japanese have no spaces, so each character counts as a word.
_WORD = re.compile(r"[^\W\u3040-\u30ff\u3400-\u9fff]+|\w")


class Pairs(NamedTuple):
    first: np.ndarray
    second: np.ndarray
    likeness: np.ndarray


def term_matrix(texts: Sequence[str]) -> sparse.csr_array:
    """Which hashed words and word pairs each text has. Every text has some."""
    return sparse.vstack([_terms(texts[part]) for part in _blocks(len(texts))], format="csr")


def _blocks(count: int) -> Iterator[slice]:
    return (slice(start, start + BLOCK) for start in range(0, count, BLOCK))


def _terms(texts: Sequence[str]) -> sparse.csr_array:
    words = [["", *(_WORD.findall(text.casefold()) or [text]), ""] for text in texts]
    hashes = np.fromiter(map(zlib.crc32, map(str.encode, chain.from_iterable(words))), np.uint32)
    row = np.repeat(np.arange(len(texts), dtype=np.int32), list(map(len, words)))
    is_word, is_pair = hashes != 0, row[1:] == row[:-1]
    pairs = hashes[:-1] * np.uint32(2_654_435_761) + hashes[1:] * np.uint32(40_503) + np.uint32(1)
    rows = np.append(row[is_word], row[1:][is_pair])
    columns = (np.append(hashes[is_word], pairs[is_pair]) >> 2).astype(np.int32)
    return sparse.csr_array((np.ones(len(rows), bool), (rows, columns)), (len(texts), 2**30))


def alike_pairs(terms: sparse.csr_array) -> Pairs:
    """Not every pair within a family, but enough to connect it. Texts with the same words have likeness 1."""
    first, second = _candidates(np.concatenate([_signatures(terms[part]) for part in _blocks(terms.shape[0])]))
    shared, sizes = np.zeros(len(first)), np.diff(terms.indptr)
    for part in _blocks(len(first)):
        shared[part] = np.diff((terms[first[part]] * terms[second[part]]).indptr)
    union = sizes[first] + sizes[second] - shared
    likeness = np.where(shared == union, 1, shared / (union + SHORT))
    return Pairs(*(values[likeness >= NEAR] for values in (first, second, likeness)))


def _signatures(terms: sparse.csr_array) -> np.ndarray:
    """(texts, HASHES). Two texts agree in a column about as often as their terms do."""
    flat = terms.indices.astype(np.uint32)
    scales, shifts = np.random.default_rng(0).integers(2**32, size=(2, HASHES), dtype=np.uint32)
    least = [
        np.minimum.reduceat(flat * (scale | 1) + shift, terms.indptr[:-1])
        for scale, shift in zip(scales, shifts, strict=True)
    ]
    return np.column_stack(least).astype(np.uint16)


def _candidates(signatures: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Sorting by four columns puts alike texts side by side, at the same cost however many are alike."""
    count, random, found = len(signatures), np.random.default_rng(1), np.empty(0, np.int64)
    for _ in range(SORTINGS):
        columns = signatures[:, random.choice(HASHES, 4, replace=False)].astype("<u2", order="C")
        order = np.argsort(columns.view("<u8")[:, 0], kind="stable")
        ordered = signatures[order]
        close = np.flatnonzero((ordered[1:] == ordered[:-1]).sum(axis=1, dtype=np.uint8) >= LEAST_AGREEING)
        a, b = order[close], order[close + 1]
        found = np.append(found, np.minimum(a, b) * count + np.maximum(a, b))
    found.sort()
    return np.divmod(found[np.diff(found, prepend=-1) > 0], count)
