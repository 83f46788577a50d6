"""The default ranker beside ASReview's, with histories cut down and settings chosen on the other collections."""

import one_thread  # noqa: F401  # isort: skip

from collections.abc import Iterator
from dataclasses import astuple, dataclass
from itertools import product
from pathlib import Path
from zlib import crc32

import numpy as np
import pandas as pd
from common import rival, screening_splits, show, with_error

from corpuscope.screening.ranking import measures
from corpuscope.screening.ranking.rank import Screen, rank_candidates
from corpuscope.screening.ranking.rankers.ensemble import Ensemble, EnsembleSettings
from corpuscope.screening.ranking.rankers.neighbours import drawn_together

GRID = [EnsembleSettings(*values) for values in product((0, 10, 20, 40), (0, 8, 16), (0, 1, 1.5))]
SIZES = (10, 25, 50)
DRAWS = 2
WHOLE, RARE = "whole", "25, rare"


@dataclass(frozen=True)
class Trial:
    file: Path
    split: str
    size: str
    records: pd.DataFrame  # indexed by row of the file; the history's other records are gone, texts and all

    def rows(self, role: str) -> list[int]:
        return self.records.index[self.records.role == role].tolist()


def cut(records: pd.DataFrame, inclusions: int, random: np.random.Generator, *, rare: bool = False) -> pd.DataFrame:
    """A random part of the history. It keeps the share of inclusions, or with `rare` every exclusion."""
    past = records[records.role == "history"]
    inside, outside = (random.permutation(past.index[past.included == side]) for side in (True, False))
    exclusions = len(outside) if rare else round(len(outside) * inclusions / len(inside))
    return records.drop(index=[*inside[inclusions:], *outside[exclusions:]])


def trials() -> Iterator[Trial]:
    for file, split, records in screening_splits():
        random = np.random.default_rng(crc32(f"{file.stem} {split}".encode()))
        for size in SIZES:
            for _ in range(DRAWS):
                yield Trial(file, split, str(size), cut(records, size, random))
        yield Trial(file, split, WHOLE, records)
        yield Trial(file, split, RARE, cut(records, 25, random, rare=True))


def try_settings(trial: Trial) -> list[float]:
    """WSS@95 for each of the grid, from one fit and so without calibration."""
    screen = Screen.of(trial.records)
    ranker, new = Ensemble(screen.texts, with_encoder=False), screen.candidates
    parts, cosines = (
        ranker.fit_parts(screen.history, screen.included(screen.history))(new, False),
        ranker.neighbours(new),
    )
    scores = (drawn_together(parts @ s.weights, parts @ s.weights, cosines, s.pull) for s in GRID)
    return [measures.wss(measures.in_ranked_order(screen.included(new), score)) for score in scores]


def best(leads: pd.DataFrame) -> EnsembleSettings:
    """The settings whose lead is largest at the size of history where it is smallest."""
    return GRID[leads.groupby("size").mean().min().argmax()]


def as_in_a_run(trial: Trial, settings: EnsembleSettings) -> float:
    screen = Screen.of(trial.records)
    ranker = Ensemble(screen.texts, with_encoder=False)
    ranker.settings = settings
    return measures.wss(screen.included(rank_candidates(screen, ranker, screen.validate(ranker, 0), {}).row))


def main() -> None:
    cases = list(trials())
    index = pd.MultiIndex.from_tuples([(case.file.stem, case.size) for case in cases], names=["collection", "size"])
    orders = rival("asreview_order", [(case.file, case.rows("history"), case.rows("candidate")) for case in cases])
    truths = (case.records.included[case.rows("candidate")].to_numpy() for case in cases)
    theirs = np.array([measures.wss(truth[order]) for truth, order in zip(truths, orders, strict=True)])
    leads = pd.DataFrame(np.array([try_settings(case) for case in cases]) - theirs[:, None], index)
    chosen = {name: best(leads.drop(index=name)) for name in index.unique("collection")}
    print(f"Chosen on all collections: {best(leads)}. In use: {EnsembleSettings()}.")
    show("Chosen without each collection", pd.DataFrame(map(astuple, chosen.values()), list(chosen)))
    ours = np.array([as_in_a_run(case, chosen[case.file.stem]) for case in cases])
    means = pd.DataFrame({"corpuscope": ours, "ASReview": theirs, "lead": ours - theirs}, index)
    means = means.groupby(["size", "collection"]).mean()
    ahead = (means.lead > 0).groupby("size").sum()
    show("WSS@95 on the collection left out", means.groupby("size").agg(with_error).assign(ahead=ahead))
    show("The lead", means.lead.unstack("size"))


if __name__ == "__main__":
    main()
