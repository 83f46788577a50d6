"""The terms that the models read in a text. No label is used here."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from corpuscope.models.base import Parameters
from corpuscope.models.parts import blocks
from corpuscope.models.parts.terms import WORDS_AND_MARKS, Terms, document_frequency, weigh

OPENING = 5  # how a sentence begins says much about its role, so its first words count once more
LENGTHS = {"text": 0.9, "opening": 0.45}  # of each part of a row's features
MAX_TERMS = 100_000  # of each part
MAX_WEIGHTS = 2_000_000  # its terms times the classes
MANY_DOCUMENTS = 10  # beyond this, a term that only one document uses is dropped
FEW_ROWS = 200  # up to here, even a term that occurs once is kept
_DIGIT = re.compile(r"\d")


class TermCounts(NamedTuple):
    matrix: sparse.csr_matrix  # (rows, terms)
    keys: np.ndarray  # (terms,) hashes, so that a stored model holds numbers only


def learn_features(texts: Sequence[str], documents: np.ndarray, classes: int) -> tuple[Parameters, sparse.csr_matrix]:
    """The terms to use with their weights, and the features of these texts."""
    sample, parameters = _some_documents(documents), Parameters()
    parts = _count([texts[row] for row in sample])
    for name, counts in parts.items():
        chosen = _choose(counts, documents[sample], min(MAX_TERMS, MAX_WEIGHTS // classes))
        parameters |= {f"{name}_{key}": values for key, values in chosen.items()}
    return parameters, _weighted(parameters, parts) if len(sample) == len(texts) else features_of(parameters, texts)


def features_of(parameters: Parameters, texts: Sequence[str]) -> sparse.csr_matrix:
    """(rows, terms) TF-IDF of the terms that were learned."""
    parts = (_count([texts[row] for row in rows]) for rows in blocks.in_blocks(np.arange(len(texts))))
    return sparse.vstack([_weighted(parameters, part) for part in parts], format="csr")


def _some_documents(documents: np.ndarray) -> np.ndarray:
    """All the rows, or if they are too many those of a sample of the documents."""
    numbers = np.unique(documents, return_inverse=True)[1]
    turn = np.random.default_rng(0).permutation(len(documents))[numbers]
    return np.sort(np.argsort(turn, kind="stable")[: blocks.MAX_ROWS])


def spread_of(parameters: Parameters) -> np.ndarray:
    """(terms,) how many documents use a term, over how many would if its rows were scattered at random.

    Names and topics have a low spread, and say little about a new document.
    """
    return np.concatenate([parameters[f"{name}_spread"] for name in LENGTHS])


def _count(texts: Sequence[str]) -> dict[str, TermCounts]:
    texts = [_DIGIT.sub("0", text) for text in texts]  # so that dates and citations look alike
    parts = {
        "text": [f"\x02 {text} \x03" for text in texts],  # pairs then mark the start and the end
        "opening": [" ".join(["\x02", *text.split(maxsplit=OPENING)[:OPENING]]) for text in texts],
    }
    counted = {name: Terms(part, WORDS_AND_MARKS) for name, part in parts.items()}
    return {name: TermCounts(sparse.hstack([t.words, t.pairs], format="csr"), t.keys()) for name, t in counted.items()}


def _choose(counts: TermCounts, documents: np.ndarray, most_terms: int) -> Parameters:
    """The commonest terms, in the order of their keys."""
    _, numbers, sizes = np.unique(documents, return_inverse=True, return_counts=True)
    rows, frequency = len(documents), document_frequency(counts.matrix)
    membership = sparse.csr_matrix((np.ones(rows, np.float32), (numbers, np.arange(rows))))
    in_documents = document_frequency(membership @ counts.matrix)
    commonest = np.lexsort((counts.keys, -frequency))
    uses = (in_documents if len(sizes) > MANY_DOCUMENTS else frequency)[commonest]
    columns = commonest[uses >= (2 if rows > FEW_ROWS else 1)][:most_terms]
    columns = columns[np.argsort(counts.keys[columns])]
    lengths, how_many = np.unique(sizes, return_counts=True)
    distinct, which = np.unique(frequency[columns], return_inverse=True)
    expected = (1 - (1 - lengths / rows) ** distinct[:, None]) @ how_many
    return {
        "terms": counts.keys[columns],
        "idf": (np.log((1 + rows) / (1 + frequency[columns])) + 1).astype(np.float32),
        "spread": np.minimum(1, in_documents[columns] / expected[which]).astype(np.float32),
    }


def _weighted(parameters: Parameters, parts: dict[str, TermCounts]) -> sparse.csr_matrix:
    blocks = []
    for name, counts in parts.items():
        terms, idf, spread = (parameters[f"{name}_{key}"] for key in ("terms", "idf", "spread"))
        _, found, known = np.intersect1d(counts.keys, terms, return_indices=True)
        part = counts.matrix[:, found]
        part = sparse.csr_matrix((part.data, known[part.indices], part.indptr), (part.shape[0], len(terms)))
        blocks.append(weigh(part.sorted_indices(), idf * np.sqrt(spread)) * np.float32(LENGTHS[name]))
    return sparse.hstack(blocks, format="csr")
