from collections.abc import Iterator

import pandas as pd
import seaborn as sns
from matplotlib.ticker import MaxNLocator

from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.studies.forecast import ForecastFindings
from corpuscope.core.figures.style import COLOURS, GREY, INK, Drawing, new_axes


def draw(found: ForecastFindings, evidence: Evidence) -> Iterator[Drawing]:
    if found.forecast.trusted or found.forecast.backtest:
        ahead = evidence.table("forecast") if found.forecast.trusted else None
        yield forecast_figure(evidence.table("overall"), ahead, evidence.table("backtest"), evidence.about.unit)


def forecast_figure(overall: pd.DataFrame, forecast: pd.DataFrame | None, backtest: pd.DataFrame, unit: str) -> Drawing:
    """Without `forecast`, it shows how the back-test failed."""
    tested = backtest[backtest.label == ""]
    ahead = tested[:0] if forecast is None else forecast[forecast.label == ""]
    seen = overall[overall.study == "size"].groupby("x").weighted_f1.mean()
    seen = seen[seen.index >= min(seen.index.max() / 10, seen.index[-4])]
    figure, axes = new_axes()
    axes.plot(seen.index, seen, "o", color=INK, markersize=3.5, label="Measured", zorder=3)
    for rows, colour, line, name in (
        (ahead, COLOURS[0], "-", "Forecast"),
        (tested, GREY, "--", "Back-test from the first half"),
    ):
        if len(rows) == 1:  # a coarse grid tests one point, which makes no line
            reach = [rows.f1 - rows.low, rows.high - rows.f1]
            axes.errorbar(rows.documents, rows.f1, reach, fmt="s", color=colour, capsize=3, label=name)
        elif len(rows):
            sns.lineplot(rows, x="documents", y="f1", color=colour, linestyle=line, label=name, ax=axes)
            axes.fill_between(rows.documents, rows.low, rows.high, color=colour, alpha=0.2, linewidth=0)
    axes.set(xlabel=f"Training {unit}", ylabel="Weighted F1")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.legend(loc="lower right")
    if forecast is None:
        caption = "The grey forecast saw only the first half of the curve, and missed its end. So none is drawn beyond."
        return Drawing("forecast", "The forecast failed its test", caption, figure)
    caption = (
        "The blue line is the expected score, and the band its 90% interval. The grey forecast saw only the first "
        "half of the curve: the closer it comes to the later dots, the more the blue one can be believed."
    )
    return Drawing("forecast", f"What more {unit} would bring", caption, figure)
