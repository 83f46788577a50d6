"""Counts of words, word pairs and character 4-grams, and their TF-IDF weights.

Texts are counted once. Which terms are used, and their weights, are learned from training rows alone.
"""

import hashlib
import re
from array import array
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import count

import numpy as np
from scipy import sparse

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # scripts without spaces count by character
WORDS = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}]+")
WORDS_AND_MARKS = re.compile(rf"{WORDS.pattern}|[^\w\s]")
_ODD = 0x5851F42D4C957F2D  # a large odd factor, so that the key of a pair depends on the order of its words


class Terms:
    """`words` and `pairs` are (texts, terms) matrices, with terms in alphabetical order."""

    def __init__(self, texts: Sequence[str], token: re.Pattern[str] = WORDS) -> None:
        numbers: dict[str, int] = defaultdict(count().__next__)
        stream, ends = array("i"), [0]

        @cache  # the pattern is slow, and most of what stands between two spaces has come before
        def cut(piece: str) -> bytes:
            return array("i", map(numbers.__getitem__, token.findall(piece.casefold()))).tobytes()

        for text in texts:
            stream.frombytes(b"".join(map(cut, text.split())))
            ends.append(len(stream))
        cut.cache_clear()
        self.vocabulary = sorted(numbers)
        alphabetical = np.argsort([numbers[word] for word in self.vocabulary])
        ids = alphabetical.astype(np.int32)[np.asarray(stream, dtype=np.int32)]
        rows = np.repeat(np.arange(len(texts), dtype=np.int32), np.diff(ends))
        del stream
        self.words, _ = _count(rows, ids.astype(np.int64), len(texts))
        within = rows[1:] == rows[:-1]
        codes = ids[:-1][within].astype(np.int64) * len(numbers) + ids[1:][within]
        self.pairs, self._pair_codes = _count(rows[1:][within], codes, len(texts))

    def keys(self) -> np.ndarray:
        """A 64-bit hash for each column of `words` and then of `pairs`. It names the same term in any other texts."""
        digests = (hashlib.blake2b(word.encode(errors="surrogatepass"), digest_size=8) for word in self.vocabulary)
        words = np.frombuffer(b"".join(digest.digest() for digest in digests), "<i8")
        first, second = np.divmod(self._pair_codes, max(len(words), 1))
        pairs = words[first] * _ODD + words[second]
        # A matrix without terms still has one column, of zeros.
        return np.concatenate([part if len(part) else np.zeros(1, np.int64) for part in (words, pairs)])

    def grams_of_words(self) -> sparse.csr_matrix:
        """(words, 4-grams). Word counts times this are 4-gram counts, far faster than reading each text again."""
        padded = [f" {word} " for word in self.vocabulary or ["none"]]
        grams = [[word[start : start + 4] for start in range(max(len(word) - 3, 1))] for word in padded]
        number = {gram: n for n, gram in enumerate(sorted({gram for own in grams for gram in own}))}
        rows = np.repeat(np.arange(len(grams)), list(map(len, grams)))
        return _count(rows, np.array([number[gram] for own in grams for gram in own]), len(grams))[0]


def _count(rows: np.ndarray, codes: np.ndarray, size: int) -> tuple[sparse.csr_matrix, np.ndarray]:
    """A column for each distinct code, and those codes. One plain sort does it, in the place of `codes`."""
    if not len(codes):
        return sparse.csr_matrix((size, 1), dtype=np.float32), codes
    if int(codes.max()) >= np.iinfo(np.int64).max // size:  # too large to share a number with the row
        distinct, ranks = np.unique(codes, return_inverse=True)
        return _count(rows, ranks, size)[0], distinct
    codes *= size
    codes += rows
    codes.sort()
    starts = _starts(codes)
    counts, codes = np.ediff1d(starts, to_end=len(codes) - starts[-1]).astype(np.float32), codes[starts]
    rows, starts = (codes % size).astype(np.int32), _starts(np.floor_divide(codes, size, out=codes))
    return sparse.csc_matrix((counts, rows, np.append(starts, len(rows))), (size, len(starts))).tocsr(), codes[starts]


def _starts(ordered: np.ndarray) -> np.ndarray:
    return np.flatnonzero(np.append(True, ordered[1:] != ordered[:-1]))


def document_frequency(counts: sparse.csr_matrix) -> np.ndarray:
    return np.bincount(counts.indices, minlength=counts.shape[1])


def weigh(counts: sparse.csr_matrix, weights: np.ndarray) -> sparse.csr_matrix:
    """Turn counts into sublinear TF-IDF at unit length, in place."""
    counts.data = (1 + np.log(counts.data)) * weights[counts.indices]
    rows = np.repeat(np.arange(counts.shape[0], dtype=np.int32), np.diff(counts.indptr))
    lengths = np.sqrt(np.bincount(rows, weights=counts.data**2))
    counts.data /= np.where(lengths > 0, lengths, 1)[rows]  # all of a row's terms may weigh nothing
    return counts
