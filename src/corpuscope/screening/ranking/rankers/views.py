"""Views of the records as term counts, and a class-balanced logistic model on one view."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from corpuscope.models.parts.terms import Terms, document_frequency
from corpuscope.screening.ranking.rankers.base import Texts
from corpuscope.screening.ranking.rankers.logistic import fit_logistic

TITLE_WEIGHT = 3  # a word in the title counts as this many in the abstract
PRIOR_RECORDS = 8  # how strongly a rare term's odds are drawn toward even
BLOCK_ROWS = 8192  # that are copied at a time


@dataclass(frozen=True)
class View:
    """Sublinear counts, (records, terms)."""

    whole: sparse.csr_matrix
    title: sparse.csr_matrix

    def rows(self, rows: np.ndarray, titles_only: bool = False) -> sparse.csr_matrix:
        return (self.title if titles_only else self.whole)[rows]

    def blocks(self, rows: np.ndarray, titles_only: bool = False) -> list[sparse.csr_matrix]:
        return [self.rows(rows[start : start + BLOCK_ROWS], titles_only) for start in range(0, len(rows), BLOCK_ROWS)]


def views_of(texts: Texts) -> tuple[View, View, View]:
    """Character 4-grams, words with word pairs, and the 4-grams of the title alone."""
    terms, size = Terms(texts.titles + texts.abstracts), len(texts.titles)

    def whole_and_title(counts: sparse.csr_matrix) -> tuple[sparse.csr_matrix, sparse.csr_matrix]:
        title = TITLE_WEIGHT * counts[:size]
        return title + counts[size:], title

    # A term that only one text has can tell nothing, and most pairs are such.
    shared = [counts[:, document_frequency(counts) >= 2] for counts in (terms.words, terms.pairs)]
    phrases = whole_and_title(
        sparse.hstack([*shared, sparse.csr_matrix((2 * size, 1), dtype=np.float32)], format="csr")
    )
    words, grams_of_words = whole_and_title(terms.words), terms.grams_of_words()
    del terms, shared
    grams, title_grams = (counts @ grams_of_words for counts in words)
    for counts in (grams, title_grams, *phrases):
        np.log(counts.data, out=counts.data)
        counts.data += 1
    return View(grams, title_grams), View(*phrases), View(title_grams, title_grams)


def idf(frequency: np.ndarray, records: int) -> np.ndarray:
    """Zero for a term that fewer than two of the records use."""
    return np.where(frequency >= 2, np.log((1 + records) / (1 + frequency)) + 1, 0).astype(np.float32)


def to_unit_length(counts: sparse.csr_matrix, weights: np.ndarray) -> sparse.csr_matrix:
    """In place."""
    counts.data *= weights[counts.indices]
    squares = sparse.csr_matrix((counts.data**2, counts.indices, counts.indptr), counts.shape)
    lengths = np.sqrt(squares @ np.ones_like(weights))
    counts.data /= np.repeat(np.where(lengths > 0, lengths, 1), np.diff(counts.indptr))
    return counts


class Logistic:
    """On TF-IDF whose terms and weights come from the training rows alone."""

    def __init__(self, view: View, rows: np.ndarray, included: np.ndarray, cost: np.ndarray, *, by_odds: bool) -> None:
        """`by_odds` stresses the terms that tell inclusions from exclusions."""
        blocks = view.blocks(rows)
        frequency = np.sum([document_frequency(block) for block in blocks], axis=0)
        self.view, self.weights = view, idf(frequency, len(rows))
        if by_odds:
            inside = document_frequency(view.rows(rows[included]))
            odds = (inside / included.mean() + PRIOR_RECORDS) / (
                (frequency - inside) / (~included).mean() + PRIOR_RECORDS
            )
            self.weights *= np.sqrt(np.abs(np.log(odds)))
        self.slopes = fit_logistic([to_unit_length(block, self.weights) for block in blocks], included, cost)

    def features(self, rows: np.ndarray, titles_only: bool) -> sparse.csr_matrix:
        return to_unit_length(self.view.rows(rows, titles_only), self.weights)

    def __call__(self, rows: np.ndarray, titles_only: bool) -> np.ndarray:
        """Log odds."""
        return self.features(rows, titles_only) @ self.slopes[:-1] + self.slopes[-1]


def balanced(included: np.ndarray, worth: np.ndarray) -> np.ndarray:
    """Weights with the same total as `worth`, half of it for each class."""
    return worth * worth.sum() / (2 * np.where(included, worth[included].sum(), worth[~included].sum()))
