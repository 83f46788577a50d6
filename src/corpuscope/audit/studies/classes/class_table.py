"""One row for each class, from whichever studies ran. A column is empty where its study did not."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from corpuscope.audit.data.read.model import NO_LABEL
from corpuscope.audit.studies.classes.verdicts import Gain, Rival, verdict
from corpuscope.audit.studies.forecast.extrapolation import last_doubling

MIN_CLASSES_TO_CORRELATE = 4
COLUMNS = ["f1", "homogeneity", "homogeneity_other_documents", "confused_with"]
COLUMNS += ["gain", "gain_low", "gain_high", "split_sd", "noise_drop"]

FOR_VERDICTS = ["last", "last_low", "best_lead", "best_lead_low"]

Columns = Mapping[str, pd.Series]  # each by label


def class_table(support: pd.Series, documents: np.ndarray, columns: Columns, *, learned: bool = True) -> pd.DataFrame:
    """`support` is indexed by label."""
    table = pd.DataFrame({"support": support, "documents": documents}).rename_axis("label")
    table = table.assign(
        **{name: columns.get(name, np.nan) for name in [*COLUMNS, *FOR_VERDICTS, "best_model", "best_f1"]}
    )
    verdicts = [
        verdict(
            row.f1,
            row.support,
            row.documents,
            Gain(row.gain, row.gain_low, row.gain_high, row.last, row.last_low),
            Rival(row.best_f1, row.best_lead, row.best_lead_low),
            learned=learned,
        )
        for row in table.itertuples()
    ]
    table.insert(len(COLUMNS) + 2, "verdict", verdicts)
    return table.drop(columns=FOR_VERDICTS).reset_index()


def rival_columns(by_class: pd.DataFrame) -> Columns:
    """Of the model other than the main one that learns each class best."""
    others = by_class[by_class.model != by_class.model.iloc[0]]
    best = others.loc[others.groupby("label").f1.idxmax()].set_index("label")
    return {
        "best_model": best.model,
        "best_f1": best.f1,
        "best_lead": best.difference,
        "best_lead_low": best.difference_low,
    }


def fold_columns(scores: pd.DataFrame) -> Columns:
    by_fold = scores[scores.study == "split"].groupby(["label", "fold"]).f1.mean().groupby("label")
    return {"f1": by_fold.mean(), "split_sd": by_fold.std()}


def gain_columns(forecast: pd.DataFrame, scores: pd.DataFrame) -> Columns:
    today = forecast.documents.min()
    now, doubled = (forecast[forecast.documents == count].set_index("label") for count in (today, 2 * today))
    curves = scores[scores.study == "size"].groupby("label")
    measured = {label: last for label, rows in curves if (last := last_doubling(rows.pivot_table("f1", "x", "fold")))}
    return {
        "gain": doubled.f1 - now.f1,
        "gain_low": doubled.low - now.f1,
        "gain_high": doubled.high - now.f1,
        "last": pd.Series({label: last.gain for label, last in measured.items()}, dtype=float),
        "last_low": pd.Series({label: last.gain_low for label, last in measured.items()}, dtype=float),
    }


def noise_drop(scores: pd.DataFrame, series: str, level: float) -> pd.Series:
    noisy = scores[scores.study == series]
    clean, harmed = (noisy[noisy.x == share].groupby("label").f1.mean() for share in (0, level))
    return clean - harmed


def commonest_confusions(confusions: np.ndarray, classes: list[str]) -> pd.Series:
    """For each class, the one that its rows are most often mistaken for."""
    wrong, names = confusions.copy(), [*classes, NO_LABEL]
    np.fill_diagonal(wrong, 0)
    return pd.Series(
        {label: names[row.argmax()] for label, row in zip(classes, wrong, strict=False) if row.any()}, dtype="str"
    )


def correlation_with_f1(table: pd.DataFrame, column: str) -> float | None:
    """Spearman's, over the classes."""
    pairs = table[["f1", column]].dropna()
    enough = len(pairs) >= MIN_CLASSES_TO_CORRELATE and (pairs.nunique() > 1).all()
    return float(pairs.corr("spearman").iloc[0, 1]) if enough else None
