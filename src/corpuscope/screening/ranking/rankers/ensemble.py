"""The default ranker: logistic models on three views of a record, its likeness to inclusions, and its neighbours."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from corpuscope.models.parts.terms import document_frequency
from corpuscope.screening.ranking.rankers.base import Scorer, Texts
from corpuscope.screening.ranking.rankers.neighbours import drawn_together, nearest
from corpuscope.screening.ranking.rankers.settled import Settled
from corpuscope.screening.ranking.rankers.views import Logistic, View, balanced, idf, to_unit_length, views_of

MODELS = ((1.0, 10.0, False), (0.7, 2.0, True), (0.35, 2.0, True))  # for each view: weight, C, and whether by odds
ENCODER_WEIGHT, ENCODER_C = 0.5, 3.0
THREADS = 2  # each fits a whole model, so their number changes no result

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
        self.idf = [idf(document_frequency(view.whole), len(texts.titles)) for view in self.views[1:]]
        # A record without an abstract is scored on another scale, so it is no one's neighbour unless all are like it.
        self.informs = texts.has_abstract | ~texts.has_abstract.any()
        self._graphs: dict[bytes, list[sparse.csr_matrix]] = {}

    def fit(self, rows: np.ndarray, included: np.ndarray, worth: np.ndarray | None = None) -> Scorer:
        parts = self.fit_parts(rows, included, worth)

        wholes: dict[bytes, np.ndarray] = {}  # the scores of the titles draw on them too

        def score(rows: np.ndarray, *, titles_only: bool = False) -> np.ndarray:
            if (key := rows.tobytes()) not in wholes:
                wholes[key] = parts(rows, False)
            whole = wholes[key] @ self.settings.weights
            own = parts(rows, True) @ self.settings.weights if titles_only else whole
            return drawn_together(own, whole, self.neighbours(rows, titles_only), self.settings.pull)

        return score

    def fit_parts(self, rows: np.ndarray, included: np.ndarray, worth: np.ndarray | None = None) -> Parts:
        """The function gives (records, 3): the models' score, the likeness, and the likeness of the title."""
        models = self._models(rows, included, np.ones(len(rows)) if worth is None else worth)
        centres = [self._unit(kind, rows[included]).mean(axis=0).A1 for kind in (0, 1)]

        def parts(rows: np.ndarray, titles_only: bool) -> np.ndarray:
            total = sum(share * model(rows, titles_only) for share, _, model in models)
            return np.column_stack([total, *(self._unit(kind, rows, titles_only) @ centres[kind] for kind in (0, 1))])

        return parts

    def _models(self, rows: np.ndarray, included: np.ndarray, worth: np.ndarray) -> list[tuple[float, float, Logistic]]:
        """Each with its weight and its C."""
        weight, views = balanced(included, worth), list(zip(self.views, MODELS, strict=True))
        if self.vectors is not None:
            vectors = sparse.csr_matrix(self.vectors)
            views.append(
                (View(vectors, sparse.csr_matrix(vectors.shape, dtype=np.float32)), (ENCODER_WEIGHT, ENCODER_C, False))
            )
        with ThreadPoolExecutor(THREADS) as pool:
            fits = [
                (share, c, pool.submit(Logistic, view, rows, included, c * weight, by_odds=by_odds))
                for view, (share, c, by_odds) in views
            ]
        return [(share, c, fit.result()) for share, c, fit in fits]

    def _unit(self, kind: int, rows: np.ndarray, titles_only: bool = False) -> sparse.csr_matrix:
        """The phrases (0) or the titles' 4-grams (1) as TF-IDF over all records, whose products are cosines."""
        return to_unit_length(self.views[1 + kind].rows(rows, titles_only), self.idf[kind])

    def neighbours(self, rows: np.ndarray, titles_only: bool = False) -> sparse.csr_matrix:
        """Among these rows. They depend on no decision, so every round of a reading reuses them."""
        ordered, place = np.unique(rows, return_inverse=True)
        if (key := ordered.tobytes()) not in self._graphs:
            queries = [self._unit(0, ordered, own) for own in (False, True)]
            informants = sparse.diags(self.informs[ordered].astype(np.float32), format="csr") @ queries[0]
            self._graphs[key] = list(nearest(queries, informants))
        return self._graphs[key][titles_only][place][:, place]

    def settled(self, history: np.ndarray, included: np.ndarray, candidates: np.ndarray) -> Settled:
        """What the history has taught, with the candidates' features, from which later rounds go on."""
        models, balance = (
            self._models(history, included, np.ones(len(history))),
            balanced(included, np.ones(len(history))),
        )
        kinds = (False, True)
        return Settled(
            description=self.description,
            candidates=candidates,
            features=[
                [model.features(candidates, kind) for *_, model in models] + [self._unit(0, candidates, kind)]
                for kind in kinds
            ],
            graphs=[self.neighbours(candidates, kind) for kind in kinds],
            scores=np.array([[model(candidates, kind) for *_, model in models] for kind in kinds]),
            weights=np.array([(share, c) for share, c, _ in models]),
            centre=self._unit(0, history[included]).sum(axis=0).A1,
            numbers=np.array(
                [
                    balance[~included][0],
                    balance[included][0],
                    included.sum(),
                    self.settings.likeness,
                    self.settings.pull,
                ]
            ),
        )


def on_words(texts: Texts, positive_weight: float, history_size: int) -> Ensemble:
    return Ensemble(texts, with_encoder=False)


def with_encoder(texts: Texts, positive_weight: float, history_size: int) -> Ensemble:
    return Ensemble(texts, with_encoder=True)
