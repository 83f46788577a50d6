"""The default ranker once it has learned a long history. A round then costs only as much as its decisions.

Each model's slopes move from the history's by as little as the decisions allow, which is the full fit with the
history's part of it held fixed.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import sparse

from corpuscope.core.storage import store
from corpuscope.screening.ranking.rankers.base import Scorer
from corpuscope.screening.ranking.rankers.logistic import fit_logistic
from corpuscope.screening.ranking.rankers.neighbours import drawn_together


@dataclass(frozen=True)
class Settled:
    """Where there are two of something, the first is for whole records and the second for titles alone."""

    description: str
    candidates: np.ndarray  # their rows, ascending
    features: list[list[sparse.csr_matrix]]  # the candidates', for each model and last for the likeness
    graphs: list[sparse.csr_matrix]
    scores: np.ndarray  # (2, models, candidates), by the history
    weights: np.ndarray  # (models, 2): each one's weight and C
    centre: np.ndarray  # the sum of the past inclusions' features
    numbers: np.ndarray  # what an exclusion and an inclusion weigh, the past inclusions, the likeness and the pull

    def fit(self, rows: np.ndarray, included: np.ndarray, worth: np.ndarray | None = None) -> Scorer:
        is_new = np.isin(rows, self.candidates)
        decided, included = np.searchsorted(self.candidates, rows[is_new]), included[is_new]
        *balance, past, likeness, pull = self.numbers
        centre = (self.centre + self.features[0][-1][decided[included]].sum(axis=0).A1) / (past + included.sum())
        totals = [
            likeness * (own[-1] @ centre.astype(np.float32)) + self.weights[:, 0] @ before
            for own, before in zip(self.features, self.scores, strict=True)
        ]
        for model, (share, c) in enumerate(self.weights if len(decided) else ()):
            cost, before = c * np.where(included, *balance[::-1]), self.scores[0, model, decided]
            moved = fit_logistic([self.features[0][model][decided]], included, cost, before)
            for total, own in zip(totals, self.features, strict=True):
                total += share * (own[model] @ moved[:-1] + moved[-1])

        def score(rows: np.ndarray, *, titles_only: bool = False) -> np.ndarray:
            drawn = drawn_together(totals[titles_only], totals[0], self.graphs[titles_only], pull)
            return drawn[np.searchsorted(self.candidates, rows)]

        return score


def write_settled(path: Path, settled: Settled | None) -> None:
    arrays: dict[str, np.ndarray] = {}
    matrices = [*settled.features[0], *settled.features[1], *settled.graphs] if settled else []
    for number, matrix in enumerate(matrices):
        arrays |= {f"{part}{number}": getattr(matrix, part) for part in ("data", "indices", "indptr")}
    arrays |= {
        name: value for name, value in (vars(settled) if settled else {}).items() if isinstance(value, np.ndarray)
    }
    facts = {"description": settled.description, "shapes": [matrix.shape for matrix in matrices]} if settled else {}
    store.write_arrays(path, arrays, facts)


def read_settled(path: Path) -> Settled | None:
    arrays, facts = store.read_arrays(path)
    if not facts:
        return None
    *features, whole, titles = (
        sparse.csr_matrix(tuple(arrays.pop(f"{part}{number}") for part in ("data", "indices", "indptr")), tuple(shape))
        for number, shape in enumerate(facts["shapes"])
    )
    half = len(features) // 2
    return Settled(facts["description"], features=[features[:half], features[half:]], graphs=[whole, titles], **arrays)
