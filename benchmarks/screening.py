"""The rankers on whole histories, and how often the cut-offs meet their target. Name rankers to skip others."""

import one_thread  # noqa: F401  # isort: skip

import sys

import numpy as np
import pandas as pd
from common import minilm, screening_splits, show

from corpuscope.screening.ranking import measures
from corpuscope.screening.ranking.rank import Screen, how_far, rank_candidates
from corpuscope.screening.ranking.rankers import RANKERS


def effort(ranked: np.ndarray) -> dict[str, float]:
    return {"WSS@95": measures.wss(ranked), "read for 97%": measures.read_for_recall(ranked, 0.97) / len(ranked)}


def main(names: set[str]) -> None:
    efforts, cutoffs, calibration = [], [], []
    for file, _, records in screening_splits():
        screen = Screen.of(records, minilm(records.title + " " + records.abstract) if "hybrid" in names else None)
        truth, ranked = screen.included(screen.candidates), {}
        for name in names & {"svr", "logistic"}:  # as in the paper: by raw score
            scores = screen.ranker(name, 80).fit(screen.history, screen.included(screen.history))(screen.candidates)
            ranked[name] = measures.in_ranked_order(truth, scores)
        for name in names & {"ensemble", "hybrid"}:
            ranker = screen.ranker(name, 80)
            validation = screen.validate(ranker, 0)
            ranking = rank_candidates(screen, ranker, validation, {})
            ranked[name] = found = screen.included(ranking.row)
            calibration.append(ranking.assign(ranker=name, included=found))
            for recall in (0.95, 0.97):
                placed = how_far(screen, ranking, validation, recall=recall, confidence=0.95)
                for kind in ("expected", "cautious") if placed.bounded else ():
                    reached = found[: getattr(placed, kind)].sum() / found.sum()
                    cutoffs.append((name, recall, kind, reached >= recall, reached, getattr(placed, kind) / len(found)))
        efforts += [{"collection": file.stem, "ranker": name} | effort(found) for name, found in ranked.items()]

    efforts = pd.DataFrame(efforts)
    show("WSS@95", efforts.pivot_table("WSS@95", "collection", "ranker", margins=True).drop(columns="All"))
    show("Means", efforts.groupby("ranker").mean(numeric_only=True))
    cutoffs = pd.DataFrame(cutoffs, columns=["ranker", "target", "cut-off", "met", "recall", "read"])
    summary = {"splits": ("met", "size"), "met": ("met", "sum"), "recall": ("recall", "mean"), "read": ("read", "mean")}
    show("Cut-offs", cutoffs.groupby(["ranker", "target", "cut-off"]).agg(**summary))
    calibration = pd.concat(calibration).query("ranker == 'ensemble'")
    bins = np.digitize(calibration.probability, [0.05, 0.2, 0.5, 0.8])
    show("Calibration of the ensemble", calibration.groupby(bins)[["probability", "included"]].mean())
    show("The same, by abstract", calibration.groupby("has_abstract")[["probability", "included"]].mean())


if __name__ == "__main__":
    main({"ensemble", *(sys.argv[1:] or RANKERS)})
