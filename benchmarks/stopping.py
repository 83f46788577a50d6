"""A simulated curator reads from the top, passes the sheet back after each twentieth, and stops when allowed."""

import one_thread  # noqa: F401  # isort: skip

import numpy as np
import pandas as pd
from common import rival, screening_splits, show

from corpuscope.screening import measures
from corpuscope.screening.ranking import Screen, rank_candidates, stopping_test

RECALL = CONFIDENCE = 0.95
ROUNDS = 20


def simulate(screen: Screen) -> tuple[np.ndarray, int, float]:
    ranker = screen.ranker("ensemble", 80)
    validation, decided = screen.validate(ranker, 0), {}
    while True:
        ranking = rank_candidates(screen, ranker, validation, decided)
        test = stopping_test(ranking, recall=RECALL, confidence=CONFIDENCE)
        if test["may_stop"]:
            return screen.included(ranking.row), len(decided), test["p"]
        rows = ranking.row[len(decided) :].head(-(-len(ranking) // ROUNDS))
        decided |= dict(zip(rows, screen.included(rows), strict=True))


def main() -> None:
    runs, checks = [], []
    for file, _, records in screening_splits():
        ranked, read, p = simulate(Screen.of(records))
        recall, ideal = ranked[:read].sum() / ranked.sum(), measures.read_for_recall(ranked, RECALL)
        runs.append((file.stem, recall >= RECALL, recall, read / len(ranked), ideal / len(ranked), p))
        checks.append((ranked[:read].astype(int).tolist(), len(ranked)))
    runs = pd.DataFrame(runs, columns=["collection", "met", "recall", "read", "read in hindsight", "p"])
    show(f"Stopping in {len(runs)} runs", runs.drop(columns="p").pivot_table(index="collection", margins=True))
    print(f"Lowest recall: {runs.recall.min():.3f}")
    print(f"Largest difference from buscarpy's p: {np.nanmax(np.abs(runs.p - rival('buscarpy_p', checks))):.1e}")


if __name__ == "__main__":
    main()
