"""A row's words and its vector together."""

import numpy as np
from scipy import sparse

from corpuscope.models import words
from corpuscope.models.base import Excerpt, Fit, Parameters, Rows, Training
from corpuscope.models.parts import scorers, stacking
from corpuscope.models.parts.features import features_of

EXPECTED = (1.6, 0.2, 1.2)  # the weights of the SVM, of naive Bayes and of the vectors, before any evidence


def fit(rows: Rows, training: Training, settings: None, random: np.random.Generator) -> Fit:
    return Fit(learn(rows.take(training.rows), training, random).parameters)


def predict(parameters: Parameters, rows: Rows, which: np.ndarray) -> np.ndarray:
    asked = rows.take(which)
    own = scores(parameters, features_of(parameters, asked.texts), asked.vectors)
    return stacking.predict(parameters, own)


def learn(known: Excerpt, training: Training, random: np.random.Generator) -> words.Learned:
    """`known` are the training rows."""
    parameters, by_words, terms, lesson = words.learn(known, training, random)
    ridge = scorers.balanced_ridge if training.multi_label else scorers.ridge
    parameters["ridge"], by_vectors = scorers.cross_fit(ridge, known.vectors, lesson)
    held_out = [*by_words, by_vectors]
    parameters |= stacking.fit_last(held_out, training, EXPECTED)
    return words.Learned(parameters, held_out, terms, lesson)


def scores(parameters: Parameters, terms: sparse.csr_matrix, vectors: scorers.Features) -> list[np.ndarray]:
    return [*words.scores(parameters, terms), scorers.score(vectors, parameters["ridge"])]
