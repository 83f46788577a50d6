"""A simulated screener, and how the stopping test and the estimate fare on what was read."""

import numpy as np
import pandas as pd

from corpuscope.screening.ranking import measures
from corpuscope.screening.ranking.rank import Screen, rank_candidates
from corpuscope.screening.stopping import hypergeometric
from corpuscope.screening.stopping.estimate import LEVEL, MEMORY, estimate_left

RECALL = CONFIDENCE = 0.95


def read_through(screen: Screen, batch: int) -> np.ndarray:
    """The true decisions in reading order, with a new ranking after each batch."""
    ranker, inclusions = screen.ranker("ensemble", 80), screen.included(screen.candidates).sum()
    validation, decided = screen.validate(ranker, 0), {}
    while sum(decided.values()) < inclusions:  # after the last inclusion every order is the same
        rows = rank_candidates(screen, ranker, validation, decided).row[len(decided) :].head(batch)
        decided |= dict(zip(rows, screen.included(rows), strict=True))
    return np.pad(np.array(list(decided.values()), bool), (0, len(screen.candidates) - len(decided)))


def judge(ranked: np.ndarray, step: int, memory: float = MEMORY) -> dict[str, float]:
    """Both are asked after every `step` records. The interval is judged until the estimate's chance reaches 90%."""
    total, covered, hours = len(ranked), [], []
    depths = [*range(step, total, step), total]
    for read in depths:
        guess = estimate_left(ranked[:read], total, recall=RECALL, records_per_hour=60, memory=memory)
        if read < total:
            covered.append(guess.left_low <= ranked[read:].sum() <= guess.left_high)
            hours.append((guess.next_hour, ranked[read : read + guess.next_records].sum()))
        if guess.target_met >= LEVEL:
            break
    tested = next(n for n in depths if hypergeometric.may_stop(ranked[:n], total, RECALL, CONFIDENCE))
    recall, test_recall = (ranked[:depth].sum() / ranked.sum() for depth in (read, tested))
    return (
        {"met": recall >= RECALL, "read": read / total, "recall": recall, "covered": np.mean(covered)}
        | dict(zip(("hour foretold", "hour found"), np.mean(hours, axis=0), strict=True))
        | {"test met": test_recall >= RECALL, "test read": tested / total, "test recall": test_recall}
        | {"hindsight": measures.read_for_recall(ranked, RECALL) / total}
    )


def summed_up(cases: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """Counts of runs that met the target, the lowest recalls, and means of the rest."""
    how = {"met": "sum", "test met": "sum", "recall": "min", "test recall": "min"}
    means = dict.fromkeys(["read", "covered", "hour foretold", "hour found", "test read", "hindsight"], "mean")
    return pd.DataFrame({name: {"runs": len(runs), **runs.agg(how | means)} for name, runs in cases.items()})
