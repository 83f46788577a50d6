"""Linear models of a row's words, marks and their pairs. It reads no vectors."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from corpuscope.models.base import Excerpt, Fit, Parameters, Rows, Training
from corpuscope.models.parts import scorers, stacking
from corpuscope.models.parts.blocks import OnDemand
from corpuscope.models.parts.features import features_of, learn_features, spread_of

EXPECTED = (2.5, 0.3)  # the weights of the SVM and of naive Bayes, before any evidence
BAYES = 1  # its place among the scores


class Learned(NamedTuple):
    """A first stage, with what a later one needs of the training rows."""

    parameters: Parameters
    held_out: list[np.ndarray]  # (rows, classes) for each kind of score
    terms: sparse.csr_matrix
    lesson: scorers.Lesson


def fit(rows: Rows, training: Training, settings: None, random: np.random.Generator) -> Fit:
    learned = learn(rows.take(training.rows), training, random)
    return Fit(learned.parameters | stacking.fit_last(learned.held_out, training, EXPECTED))


def predict(parameters: Parameters, rows: Rows, which: np.ndarray) -> np.ndarray:
    terms = features_of(parameters, rows.take(which).texts)
    return stacking.predict(parameters, scores(parameters, terms))


def learn(known: Excerpt, training: Training, random: np.random.Generator) -> Learned:
    """`known` are the training rows."""
    lesson = scorers.Lesson(training.targets, known.groups, scorers.inner_folds(known.groups, random))
    parameters, terms = learn_features(known.texts, known.groups, training.classes)
    spread = np.append(spread_of(parameters), 1)[:, None]

    def bayes(present: sparse.csr_matrix, lesson: scorers.Lesson) -> np.ndarray:
        return spread * scorers.bayes(present, lesson, independent=training.multi_label)

    parameters["svm"], by_svm = scorers.cross_fit(scorers.svm, terms, lesson)
    parameters["bayes"], by_bayes = scorers.cross_fit(bayes, _presence(terms), lesson)
    return Learned(parameters, [by_svm, by_bayes], terms, lesson)


def scores(parameters: Parameters, terms: sparse.csr_matrix) -> list[np.ndarray]:
    return [scorers.score(terms, parameters["svm"]), scorers.score(_presence(terms), parameters["bayes"])]


def _presence(terms: sparse.csr_matrix) -> OnDemand:
    return OnDemand(terms.shape, lambda rows: terms[rows].sign())
