"""Should I annotate more? Forecasts of F1, their back-test, and the documents needed for a target."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from corpuscope.audit.studies.forecast import Backtest, Band, Doubling, Outlook, Trend
from corpuscope.audit.studies.forecast.power_law import LEVEL, extrapolate

OVERALL = ""  # the label of the weighted F1's rows
HORIZON = 4  # times today's documents
MAX_BACKTEST_ERROR = 0.02
TARGET_STEP = 0.05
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


def backtest_errors(tested: pd.DataFrame) -> Backtest | None:
    """At the far end of the back-test, which is one doubling."""
    end = tested[tested.documents == tested.documents.max()]
    overall, classes = end[end.label == OVERALL], end[end.label != OVERALL]
    if overall.empty:
        return None
    row = overall.iloc[0]
    return Backtest(
        fitted_to=row.fitted_to,
        error=abs(row.f1 - row.actual),
        last_value_error=abs(row.last_value - row.actual),
        inside=row.low <= row.actual <= row.high,
        class_error=(classes.f1 - classes.actual).abs().mean(),
        class_last_value_error=(classes.last_value - classes.actual).abs().mean(),
        class_coverage=classes.actual.between(classes.low, classes.high).mean(),
    )


def last_doubling(by_fold: pd.DataFrame) -> Doubling | None:
    """What was measured between about half of today's documents and all. `by_fold` is F1 by count and fold."""
    by_fold = by_fold.dropna(axis=1)
    if len(by_fold) < 2 or by_fold.empty:
        return None
    today = by_fold.index[-1]
    half = min(by_fold.index[:-1], key=lambda count: abs(np.log(2 * count / today)))
    gains, low, high = by_fold.loc[today] - by_fold.loc[half], None, None
    if len(gains) > 1:
        reach = stdtrit(len(gains) - 1, (1 + LEVEL) / 2) * gains.sem()
        low, high = gains.mean() - reach, gains.mean() + reach
    return Doubling(int(half), by_fold.loc[half].mean(), by_fold.loc[today].mean(), low, high)


def outlook(curve: pd.Series, ahead: pd.DataFrame, tested: Backtest | None, target: float | None) -> Outlook:
    """What the weighted F1's forecast supports. A forecast that failed or lacks its back-test promises nothing."""
    today = int(curve.index.max())
    ahead = ahead[ahead.label == OVERALL].set_index("documents")
    if ahead.empty:
        return Outlook(documents=today, backtest=tested, trend="unknown")
    now, doubled = ahead.f1[today], Band(*ahead.loc[2 * today, ["f1", "low", "high"]])
    target = target or min(0.99, round((np.floor(max(now, curve.iloc[-1]) / TARGET_STEP) + 1) * TARGET_STEP, 2))
    trend: Trend = "flat" if doubled.high - now < 0.01 else "rising" if doubled.low > now else "unclear"
    if tested is None or not (tested.inside or tested.error <= MAX_BACKTEST_ERROR):
        trend = "erratic" if tested else "untested"
    found = Outlook(
        documents=today,
        backtest=tested,
        trend=trend,
        now=now,
        doubled=doubled,
        target=target,
        horizon=ahead.index.max(),
    )

    def first_reaching(column: str) -> int | None:
        reached = ahead.index[(ahead[column] >= target) & (ahead.index > today)]
        return int(reached[0]) if len(reached) else None

    if min(now, curve.iloc[-1]) >= target:
        return replace(found, reach="reached")
    if found.trusted and ahead.high.max() < target:
        return replace(found, reach="out of reach")
    if trend == "rising" and (needed := first_reaching("f1")):
        return replace(
            found, reach="likely", needed=needed, earliest=first_reaching("high"), latest=first_reaching("low")
        )
    return replace(found, reach="cannot be told")
