"""Should I annotate more? Forecasts of F1, their back-test, and the documents needed for a target."""

from typing import Any

import numpy as np
import pandas as pd

from corpuscope.audit.power_law import extrapolate

OVERALL = ""  # the label of the weighted F1's rows
HORIZON = 4  # times today's documents
MAX_BACKTEST_ERROR = 0.02
TARGET_STEP = 0.05
UNTRUSTED = ("untested", "erratic")  # trends on which no advice may rest
FORECAST_COLUMNS = ["label", "documents", "f1", "low", "high"]
BACKTEST_COLUMNS = ["label", "fitted_to", "documents", "actual", "f1", "low", "high", "last_value"]


def mean_curves(overall: pd.DataFrame, scores: pd.DataFrame) -> dict[str, pd.Series]:
    """F1 by document count, averaged over folds: the weighted F1 first, then each class."""
    curves = {OVERALL: overall[overall.study == "size"].groupby("x").weighted_f1.mean()}
    by_class = scores[scores.study == "size"].groupby("label", sort=False)
    return curves | {str(label): rows.groupby("x").f1.mean() for label, rows in by_class}


def forecast(curves: dict[str, pd.Series]) -> pd.DataFrame:
    today = curves[OVERALL].index.max()
    ahead = np.unique(np.ceil(today * np.arange(1, HORIZON + 0.01, 0.125))).astype(int)
    rows = []
    for label, curve in curves.items():
        if band := extrapolate(curve.index.to_numpy(), curve.to_numpy(), ahead):
            rows += [(label, *row) for row in zip(ahead, *band, strict=True)]
    return pd.DataFrame(rows, columns=FORECAST_COLUMNS)


def backtest(curves: dict[str, pd.Series]) -> pd.DataFrame:
    """Fit on the counts up to half of today's, and forecast the rest."""
    rows = []
    for label, curve in curves.items():
        early = curve.index <= curve.index.max() / 2
        seen, hidden = curve[early], curve[~early]
        if band := extrapolate(seen.index.to_numpy(), seen.to_numpy(), hidden.index.to_numpy()):
            points = zip(hidden.index.astype(int), hidden, *band, strict=True)
            rows += [(label, int(seen.index[-1]), *point, seen.iloc[-1]) for point in points]
    return pd.DataFrame(rows, columns=BACKTEST_COLUMNS)


def backtest_errors(tested: pd.DataFrame) -> dict[str, Any] | None:
    """At the far end of the back-test, which is one doubling."""
    end = tested[tested.documents == tested.documents.max()]
    overall, classes = end[end.label == OVERALL], end[end.label != OVERALL]
    if overall.empty:
        return None
    row = overall.iloc[0]
    return {
        "fitted_to": row.fitted_to,
        "error": abs(row.f1 - row.actual),
        "last_value_error": abs(row.last_value - row.actual),
        "inside": row.low <= row.actual <= row.high,
        "class_error": (classes.f1 - classes.actual).abs().mean(),
        "class_last_value_error": (classes.last_value - classes.actual).abs().mean(),
        "class_coverage": classes.actual.between(classes.low, classes.high).mean(),
    }


def outlook(
    curve: pd.Series, ahead: pd.DataFrame, tested: dict[str, Any] | None, target: float | None
) -> dict[str, Any]:
    """What the weighted F1's forecast supports. A forecast that failed or lacks its back-test promises nothing."""
    today = int(curve.index.max())
    facts: dict[str, Any] = {"documents": today, "backtest": tested, "trend": "unknown"}
    ahead = ahead[ahead.label == OVERALL].set_index("documents")
    if ahead.empty:
        return facts
    now, doubled = ahead.f1[today], ahead.loc[2 * today]
    target = target or min(0.99, round((np.floor(max(now, curve.iloc[-1]) / TARGET_STEP) + 1) * TARGET_STEP, 2))
    facts |= {"now": now, "doubled": doubled[["f1", "low", "high"]].to_dict(), "target": target}
    facts["horizon"] = int(ahead.index.max())
    trusted = tested is not None and (tested["inside"] or tested["error"] <= MAX_BACKTEST_ERROR)
    if not trusted:
        facts["trend"] = "untested" if tested is None else "erratic"
    else:
        facts["trend"] = "flat" if doubled.high - now < 0.01 else "rising" if doubled.low > now else "unclear"

    def first_reaching(column: str) -> int | None:
        reached = ahead.index[(ahead[column] >= target) & (ahead.index > today)]
        return int(reached[0]) if len(reached) else None

    if min(now, curve.iloc[-1]) >= target:
        return facts | {"reach": "reached"}
    if trusted and ahead.high.max() < target:
        return facts | {"reach": "out of reach"}
    if facts["trend"] == "rising" and first_reaching("f1"):
        needed = {
            "needed": first_reaching("f1"),
            "earliest": first_reaching("high"),
            "latest": first_reaching("low"),
        }
        return facts | {"reach": "likely"} | needed
    return facts | {"reach": "cannot be told"}
