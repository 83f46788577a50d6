"""The ORRCA paper's tables, for updates whose right answers are known."""

import numpy as np
import pandas as pd

from corpuscope.core.errors import InputError
from corpuscope.screening.ranking import measures
from corpuscope.screening.ranking.rank import Screen
from corpuscope.screening.ranking.rankers.base import Texts
from corpuscope.screening.ranking.rankers.paper import Paper

KEYS = ["update", "ranker", "fields"]
PAPER_RECALL = 0.97


def table_1(records: pd.DataFrame) -> pd.DataFrame:
    counts = records.groupby("update").included.agg(included="sum", total="size").astype(int)
    counts = counts.assign(excluded=counts.total - counts.included, included_share=counts.included / counts.total)
    return counts.rename(index={"": "history"}).reset_index()[
        ["update", "included", "excluded", "total", "included_share"]
    ]


def replayed(screen: Screen, name: str, fields: str, positive_weight: float) -> tuple[pd.DataFrame, str]:
    """The updates as the paper's method scores them from the history, and a description of that method."""
    texts = screen.texts if fields == "both" else Texts(screen.texts.titles, [""] * len(screen.records))
    ranker = Paper(texts, name, positive_weight=positive_weight, history_size=len(screen.history))
    scores = ranker.fit(screen.history, screen.included(screen.history))(screen.candidates)
    table = screen.records.iloc[screen.candidates][["update", "included"]]
    return table.assign(ranker=name, fields=fields, score=scores, p=ranker.p(scores)), ranker.description


def evaluate(
    scored: pd.DataFrame, sigma: float, records_per_hour: float
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The summary, the gain curves, and precision and recall against σ.

    `scored` has the KEYS, `included`, `score` and `p`. An update without an inclusion has no recall.
    """
    summary, gains, thresholds = [], [], []
    for values, rows in scored.groupby(KEYS):
        key, included, p = (
            dict(zip(KEYS, values, strict=True)),
            rows.included.to_numpy(dtype=bool),
            rows.p.to_numpy(),
        )
        if not included.any():
            continue
        ranked = measures.in_ranked_order(included, rows.score.to_numpy())
        read, elbow, at_sigma = (
            measures.read_for_recall(ranked, PAPER_RECALL),
            measures.elbow(ranked),
            _above(included, p, sigma),
        )
        summary.append(
            key
            | {
                "candidates": len(ranked),
                "wss_95": measures.wss(ranked),
                "read_for_97": read,
                "share_for_97": read / len(ranked),
            }
            | {"hours_saved": measures.hours_saved(len(ranked), read, records_per_hour)}
            | {"elbow": elbow, "recall_at_elbow": ranked[:elbow].sum() / ranked.sum()}
            | {f"{name}_at_sigma": value for name, value in at_sigma.items()}
        )
        gains.append(pd.DataFrame(key | measures.gain_curve(ranked)))
        thresholds += [key | {"sigma": step / 100} | _above(included, p, step / 100) for step in range(101)]
    if not summary:
        raise InputError("No update has an included record, so there is no recall to measure. Change `updates`.")
    return pd.DataFrame(summary), pd.concat(gains), pd.DataFrame(thresholds)


def _above(included: np.ndarray, p: np.ndarray, sigma: float) -> dict[str, float]:
    chosen = p > sigma if sigma else np.ones(len(p), bool)  # the paper: σ = 0 selects every record
    hits = included[chosen].sum()
    return {
        "read": chosen.sum(),
        "precision": hits / chosen.sum() if chosen.any() else np.nan,
        "recall": hits / included.sum(),
    }
