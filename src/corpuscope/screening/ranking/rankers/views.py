"""Views of the records as term counts, and a class-balanced logistic model on one view."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from corpuscope.models.parts.terms import Terms, document_frequency
from corpuscope.screening.ranking.rankers.base import Texts

TITLE_WEIGHT = 3  # a word in the title counts as this many in the abstract
PRIOR_RECORDS = 8  # how strongly a rare term's odds are drawn toward even


@dataclass(frozen=True)
class View:
    """Sublinear counts, (records, terms). A term that only one record has can tell nothing, and is left out."""

    whole: sparse.csr_matrix
    title: sparse.csr_matrix

    @classmethod
    def of(cls, whole: sparse.csr_matrix, title: sparse.csr_matrix) -> "View":
        shared = document_frequency(whole) >= 2
        shared[0] |= not shared.any()  # scikit-learn refuses a matrix without columns
        whole, title = whole[:, shared], title[:, shared]
        for counts in (whole, title):
            counts.data = 1 + np.log(counts.data)
            counts.sort_indices()  # once, where scikit-learn would do it for every fit
        return cls(whole, title)

    def at_unit_length(self) -> "View":
        """TF-IDF over all records, whose products are cosines."""
        weights = idf(self.whole)
        return View(unit_rows(self.whole, weights), unit_rows(self.title, weights))

    def rows(self, rows: np.ndarray, titles_only: bool) -> sparse.csr_matrix:
        return (self.title if titles_only else self.whole)[rows]


def views_of(texts: Texts) -> tuple[View, View, View]:
    """Character 4-grams, words with word pairs, and the 4-grams of the title alone."""
    terms, size = Terms(texts.titles + texts.abstracts), len(texts.titles)

    def whole_and_title(counts: sparse.csr_matrix) -> tuple[sparse.csr_matrix, sparse.csr_matrix]:
        title = TITLE_WEIGHT * counts[:size]
        return title + counts[size:], title

    grams_of_words = terms.grams_of_words()
    grams, title_grams = (words @ grams_of_words for words in whole_and_title(terms.words))
    phrases = whole_and_title(sparse.hstack([terms.words, terms.pairs], format="csr"))
    return View.of(grams, title_grams), View.of(*phrases), View.of(title_grams, title_grams)


def idf(counts: sparse.csr_matrix) -> np.ndarray:
    """Zero for a term that fewer than two of these rows use."""
    frequency = document_frequency(counts)
    return np.where(frequency >= 2, np.log((1 + counts.shape[0]) / (1 + frequency)) + 1, 0).astype(np.float32)


def unit_rows(counts: sparse.csr_matrix, weights: np.ndarray) -> sparse.csr_matrix:
    weighted = counts.copy()
    weighted.data *= weights[weighted.indices]
    weighted.eliminate_zeros()
    return normalize(weighted, copy=False)


class Logistic:
    """On TF-IDF whose terms and weights come from the training rows alone."""

    def __init__(
        self, counts: sparse.csr_matrix, included: np.ndarray, weight: np.ndarray, *, c: float, by_odds: bool
    ) -> None:
        """`by_odds` stresses the terms that tell inclusions from exclusions."""
        self.weights = idf(counts)
        if by_odds:
            inside, outside = (
                document_frequency(counts[side]) / side.mean() + PRIOR_RECORDS for side in (included, ~included)
            )
            self.weights *= np.sqrt(np.abs(np.log(inside / outside)))
        model = LogisticRegression(C=c, solver="liblinear", dual=True, tol=0.01, random_state=0)
        model.fit(unit_rows(counts, self.weights), included, sample_weight=weight)
        self.slopes, self.intercept = model.coef_[0] * self.weights, model.intercept_[0]

    def __call__(self, counts: sparse.csr_matrix) -> np.ndarray:
        """Log odds. Dividing by each row's length afterwards spares building the weighted matrix."""
        squares = sparse.csr_matrix((counts.data**2, counts.indices, counts.indptr), counts.shape)
        lengths = np.sqrt(squares @ self.weights**2)
        return counts @ self.slopes / np.where(lengths > 0, lengths, 1) + self.intercept


def balanced(included: np.ndarray, worth: np.ndarray) -> np.ndarray:
    """Weights with the same total as `worth`, half of it for each class."""
    return worth * worth.sum() / (2 * np.where(included, worth[included].sum(), worth[~included].sum()))
