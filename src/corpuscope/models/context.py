"""`combined`, with the rest of the document: where a row stands, and what the rows around it seem to be.

Those rows are judged by their text. Their labels are never an input.
"""

import numpy as np
from scipy import sparse
from scipy.special import expit, softmax

from corpuscope.models import combined, words
from corpuscope.models.base import Fit, Parameters, Rows, Training
from corpuscope.models.parts import chain, scorers, stacking, surroundings
from corpuscope.models.parts.blocks import OnDemand
from corpuscope.models.parts.features import features_of

NO_DOCUMENTS = "No document has several training rows, so context had nothing to read and equals combined."
NO_ORDER = (
    "The order of the training rows within their documents says no more about their labels than a shuffled order, "
    "so context ignored it and equals combined."
)
TEMPER = 0.5  # nearby rows share their errors, so one chain takes each row's evidence at this power
ADJACENT_WORDS, POSITION = 0.35, 0.3  # beside the row's own words, in the wide SVM
MEAN_SCALE, SHARE_SCALE = 5, 3  # means and shares vary little, and would be penalised more than the scores


def fit(rows: Rows, training: Training, settings: None, random: np.random.Generator) -> Fit:
    known = rows.take(training.rows)
    parameters, own, terms, lesson = combined.learn(known, training, random)
    documents = known.documents
    if not known.positions.any() or len(np.unique(documents)) == len(documents):
        return Fit(parameters, note=NO_DOCUMENTS)
    if not surroundings.order_matters(training.targets, documents, random):
        return Fit(parameters, note=NO_ORDER)
    parameters["wide_svm"], wide = scorers.cross_fit(scorers.svm, _widened(terms, documents), lesson)
    del terms  # by far the largest array
    return Fit(_with_context(parameters, own, wide, documents, training))


def predict(parameters: Parameters, rows: Rows, which: np.ndarray) -> np.ndarray:
    if "context" not in parameters or not rows.positions.any() or not len(which):
        return combined.predict(parameters, rows, which)
    whole = np.flatnonzero(np.isin(rows.documents, rows.documents[which]))
    texts, vectors, documents, *_ = rows.take(whole)
    terms = features_of(parameters, texts)
    own = combined.scores(parameters, terms, vectors)
    wide = scorers.score(_widened(terms, documents), parameters["wide_svm"])
    scores = _far_scores(parameters, own, _near_scores(own, wide, documents), documents)
    return stacking.predict(parameters, scores, "context")[np.searchsorted(whole, which)]


def _with_context(
    parameters: Parameters, own: list[np.ndarray], wide: np.ndarray, documents: np.ndarray, training: Training
) -> Parameters:
    near = _near_scores(own, wide, documents)
    states = chain.as_states(training.targets.astype(float), independent=training.multi_label)
    parameters = parameters | {"near": stacking.fit(near, training, combined.EXPECTED), "usual": np.mean(own, axis=1)}
    parameters["prior"], parameters["steps"] = chain.learn_chain(states, documents)
    scores = _far_scores(parameters, own, near, documents)
    return parameters | stacking.fit_last(scores, training, combined.EXPECTED, "context")


def _widened(terms: sparse.csr_matrix, documents: np.ndarray) -> OnDemand:
    """A row's terms, those of the rows on either side, and its position."""
    position = sparse.csr_matrix(POSITION * surroundings.position_features(documents), dtype=np.float32)
    sides = surroundings.shifts(documents)

    def of(rows: np.ndarray) -> sparse.csr_matrix:
        adjacent = ((ADJACENT_WORDS * shift[rows]) @ terms for shift in sides)
        return sparse.hstack([terms[rows], *adjacent, position[rows]], format="csr")

    return OnDemand((len(documents), 3 * terms.shape[1] + position.shape[1]), of)


def _near_scores(own: list[np.ndarray], wide: np.ndarray, documents: np.ndarray) -> list[np.ndarray]:
    return [*own, wide, *(SHARE_SCALE * surroundings.position_features(documents).T[:, :, None])]


def _far_scores(
    parameters: Parameters, own: list[np.ndarray], near: list[np.ndarray], documents: np.ndarray
) -> list[np.ndarray]:
    """The near scores, and what the whole document makes of them."""
    independent, prior = "thresholds" in parameters, parameters["prior"]

    def along_chain(probabilities: np.ndarray, relative_to: np.ndarray | float, power: float = 1) -> list[np.ndarray]:
        likelihood = (chain.as_states(probabilities, independent=independent) / relative_to) ** power
        return chain.messages(likelihood, documents, prior, parameters["steps"], independent=independent)

    alone, placed = stacking.predict(parameters, own), stacking.predict(parameters, near, "near")
    bayes = own[words.BAYES].astype(float)
    unusual = MEAN_SCALE * (np.array(own) - parameters["usual"][:, None])
    return [
        *near,
        *along_chain(alone, prior, TEMPER),
        *along_chain(placed, prior),
        np.add(*along_chain(expit(bayes) if independent else softmax(bayes, axis=1), 1)),
        *(shift @ (SHARE_SCALE * placed) for shift in surroundings.shifts(documents)),
        *(surroundings.passage_mean(scores, documents) for scores in unusual),
        *(surroundings.document_mean(scores, documents) for scores in unusual),
    ]
