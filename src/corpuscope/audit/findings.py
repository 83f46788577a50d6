"""The numbers that the report quotes, drawn from the tables."""

from typing import Any

import numpy as np
import pandas as pd

MIN_CLASSES_TO_CORRELATE = 4
NOTABLE_LOSS = 0.1  # of the clean F1
STRONG_DOUBT = 0.9


def curve_facts(overall: pd.DataFrame) -> dict[str, Any]:
    """Each study's mean curve, and for noise the first level that costs a tenth of the clean F1."""
    facts: dict[str, Any] = {}
    for study, rows in overall[~overall.study.str.startswith("split")].groupby("study"):
        curve = rows.groupby("x").weighted_f1.mean()
        facts[str(study)] = {"x": curve.index.tolist(), "f1": curve.tolist()}
        if str(study).startswith("noise"):
            harmful = curve.index[curve < (1 - NOTABLE_LOSS) * curve.iloc[0]]
            facts[str(study)]["harmful_from"] = harmful[0] if len(harmful) else None
    return facts


def split_facts(overall: pd.DataFrame) -> dict[str, float]:
    by_document, by_sentence = (overall[overall.study == study] for study in ("split", "split_sentences"))
    facts = {"macro_f1": by_document.macro_f1.mean()}
    if len(by_sentence):
        facts["f1_by_sentence"] = by_sentence.weighted_f1.mean()
        facts["inflation"] = facts["f1_by_sentence"] - by_document.weighted_f1.mean()
    return facts


def correlations(classes: pd.DataFrame) -> dict[str, float | None]:
    """Spearman's rank correlation of class F1 with homogeneity and with frequency."""

    def with_f1(column: str) -> float | None:
        pairs = classes[["f1", column]].dropna()
        enough = len(pairs) >= MIN_CLASSES_TO_CORRELATE and (pairs.nunique() > 1).all()
        return float(pairs.corr("spearman").iloc[0, 1]) if enough else None

    return {column: with_f1(column) for column in ("homogeneity", "homogeneity_other_documents", "support")}


def majority_f1(labels: np.ndarray) -> float:
    """The weighted F1 of always answering with the commonest class."""
    share = np.bincount(labels).max() / len(labels)
    return float(share * 2 * share / (1 + share))


def suspect_facts(ranked: pd.DataFrame, confirmed: list[int]) -> dict[str, int]:
    """Of the rows that no person has judged yet."""
    disputed = (ranked.label != ranked.suggested) & ~ranked.row.isin(confirmed)
    return {"disputed": int(disputed.sum()), "strong": int((disputed & (ranked.score >= STRONG_DOUBT)).sum())}
