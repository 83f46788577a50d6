"""The default ranker: logistic models on three views of a record, its likeness to inclusions, and its neighbours."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from corpuscope.screening.ranking.rankers.base import Scorer, Texts
from corpuscope.screening.ranking.rankers.neighbours import drawn_together, nearest
from corpuscope.screening.ranking.rankers.views import Logistic, balanced, views_of

MODELS = ((1.0, 10, False), (0.7, 2, True), (0.35, 2, True))  # for each view: weight, C, and whether by odds
ENCODER_WEIGHT, ENCODER_C = 0.5, 3.0

Parts = Callable[[np.ndarray, bool], np.ndarray]


@dataclass(frozen=True)
class EnsembleSettings:
    """benchmarks/histories.py chooses these. The models' scores spread out as the history grows, and likeness does
    not, so a fixed weight lets it count most where there is little to learn from."""

    likeness: float = 40
    title_likeness: float = 0
    pull: float = 1.5

    @property
    def weights(self) -> np.ndarray:
        return np.array([1, self.likeness, self.title_likeness])


class Ensemble:
    def __init__(self, texts: Texts, *, with_encoder: bool) -> None:
        self.settings, self.vectors = EnsembleSettings(), texts.vectors if with_encoder else None
        self.description = (
            "logistic models on character 4-grams, on words and word pairs, "
            + ("on the encoder's vectors, " if with_encoder else "")
            + "and on the title's 4-grams, joined with each record's likeness to the inclusions and with the scores "
            "of the most similar records"
        )
        self.views = views_of(texts)
        self.phrases, self.titles = (view.at_unit_length() for view in self.views[1:])
        # A record without an abstract is scored on another scale, so it is no one's neighbour unless all are like it.
        informs = texts.has_abstract | ~texts.has_abstract.any()
        self.informants = sparse.diags(informs.astype(np.float32), format="csr") @ self.phrases.whole
        self._graphs: dict[tuple[bytes, bool], sparse.csr_matrix] = {}

    def fit(self, rows: np.ndarray, included: np.ndarray, worth: np.ndarray | None = None) -> Scorer:
        parts = self.fit_parts(rows, included, worth)

        def score(rows: np.ndarray, *, titles_only: bool = False) -> np.ndarray:
            whole = parts(rows, False) @ self.settings.weights
            own = parts(rows, True) @ self.settings.weights if titles_only else whole
            return drawn_together(own, whole, self.neighbours(rows, titles_only), self.settings.pull)

        return score

    def fit_parts(self, rows: np.ndarray, included: np.ndarray, worth: np.ndarray | None = None) -> Parts:
        """The function gives (records, 3): the models' score, the likeness, and the likeness of the title."""
        weight = balanced(included, np.ones(len(rows)) if worth is None else worth)
        models = [
            (view, share, Logistic(view.whole[rows], included, weight, c=c, by_odds=by_odds))
            for view, (share, c, by_odds) in zip(self.views, MODELS, strict=True)
        ]
        vectors, semantic = self.vectors, LogisticRegression(C=ENCODER_C, max_iter=500)
        if vectors is not None:
            semantic.fit(vectors[rows], included, sample_weight=weight)
        centres = [(view, view.whole[rows[included]].mean(axis=0).A1) for view in (self.phrases, self.titles)]

        def parts(rows: np.ndarray, titles_only: bool) -> np.ndarray:
            total = sum(share * model(view.rows(rows, titles_only)) for view, share, model in models)
            if vectors is not None and not titles_only:
                total += ENCODER_WEIGHT * semantic.decision_function(vectors[rows])
            return np.column_stack([total, *(view.rows(rows, titles_only) @ centre for view, centre in centres)])

        return parts

    def neighbours(self, rows: np.ndarray, titles_only: bool = False) -> sparse.csr_matrix:
        """Among these rows. They depend on no decision, so every round of a reading reuses them."""
        ordered, place = np.unique(rows, return_inverse=True)
        key = (ordered.tobytes(), titles_only)
        if key not in self._graphs:
            self._graphs[key] = nearest(self.phrases.rows(ordered, titles_only), self.informants[ordered])
        return self._graphs[key][place][:, place]


def on_words(texts: Texts, positive_weight: float, history_size: int) -> Ensemble:
    return Ensemble(texts, with_encoder=False)


def with_encoder(texts: Texts, positive_weight: float, history_size: int) -> Ensemble:
    return Ensemble(texts, with_encoder=True)
