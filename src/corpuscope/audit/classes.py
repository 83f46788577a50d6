"""One row for each class, with a verdict. docs/methods.md states the rules."""

import numpy as np
import pandas as pd

GOOD_F1 = 0.85
USEFUL_GAIN = 0.015
FEW_ROWS = 50
NOISE_LEVEL = 0.3

ENOUGH, COLLECT, REVIEW, UNKNOWN = "enough data", "collect more", "review the definition", "cannot be told"


def verdict(f1: float, rows: int, groups: int, gain: float, gain_high: float) -> str:
    """`gain` is what doubling the documents should add to F1, and `gain_high` its upper bound."""
    if rows < FEW_ROWS or groups < 3:
        return COLLECT
    if f1 >= GOOD_F1:
        return ENOUGH
    if np.isnan(gain):
        return UNKNOWN
    if gain >= USEFUL_GAIN:
        return COLLECT
    # "More data won't help" needs an interval that rules out a large gain.
    return REVIEW if gain_high < 4 * USEFUL_GAIN else UNKNOWN


def class_table(
    corpus: pd.DataFrame,
    classes: list[str],
    scores: pd.DataFrame | None,
    matrix: pd.DataFrame | None,
    forecast: pd.DataFrame | None,
    confused_with: dict[str, str],
) -> pd.DataFrame:
    """A column is empty where its study did not run."""
    by_label = corpus.groupby(np.array(classes, dtype=object)[corpus.label])
    table = pd.DataFrame({"support": by_label.size(), "documents": by_label.group.nunique()})
    table = table.reindex(pd.Index(classes, name="label"), fill_value=0)
    columns: dict[str, pd.Series] = {"confused_with": pd.Series(confused_with, dtype="str")}
    if scores is not None:
        by_fold = scores[scores.study == "split"].groupby(["label", "fold"]).f1.mean().groupby("label")
        columns |= {"f1": by_fold.mean(), "split_sd": by_fold.std(), "noise_drop": _noise_drop(scores)}
    if matrix is not None:
        own = matrix[matrix.label == matrix.neighbour].set_index("label")
        columns |= {"homogeneity": own.share, "homogeneity_other_documents": own.share_other_documents}
    if forecast is not None and len(forecast):
        today = forecast.documents.min()
        now, doubled = (forecast[forecast.documents == count].set_index("label") for count in (today, 2 * today))
        columns |= {
            "gain": doubled.f1 - now.f1,
            "gain_low": doubled.low - now.f1,
            "gain_high": doubled.high - now.f1,
        }
    for name in ("f1", "homogeneity", "homogeneity_other_documents", "confused_with"):
        table[name] = columns.get(name, np.nan)
    for name in ("gain", "gain_low", "gain_high", "split_sd", "noise_drop"):
        table[name] = columns.get(name, np.nan)
    table["verdict"] = [
        UNKNOWN if np.isnan(row.f1) else verdict(row.f1, row.support, row.documents, row.gain, row.gain_high)
        for row in table.itertuples()
    ]
    return table.reset_index()


def noise_level(scores: pd.DataFrame) -> float | None:
    """The level, of those that ran, at which sensitivity to noise is quoted."""
    levels = scores.x[(scores.study == "noise_random") & (scores.x > 0)].unique()
    return float(min(levels, key=lambda level: abs(level - NOISE_LEVEL))) if len(levels) else None


def _noise_drop(scores: pd.DataFrame) -> pd.Series:
    noisy = scores[scores.study == "noise_random"]
    clean, harmed = (noisy[noisy.x == level].groupby("label").f1.mean() for level in (0, noise_level(scores)))
    return clean - harmed


def commonest_confusions(truth: np.ndarray, predicted: np.ndarray, classes: list[str]) -> dict[str, str]:
    """For each class, the one that its rows are most often mistaken for."""
    wrong = pd.crosstab(truth[truth != predicted], predicted[truth != predicted])
    return {classes[label]: classes[row.idxmax()] for label, row in wrong.iterrows()}
