"""What each step would gain, and where a model goes wrong."""

from collections.abc import Mapping

import pandas as pd

from corpuscope.audit.figures.classes import matrix_figure
from corpuscope.audit.figures.curves import MAX_CLASS_ROWS
from corpuscope.audit.stats.trust import Estimate
from corpuscope.core.figures.style import COLOURS, GREY, INK, Drawing, new_axes, short


def gains_figure(gains: Mapping[str, Estimate], best: str | None) -> Drawing:
    figure, axes = new_axes(height=1.4 + 0.5 * len(gains))
    for row, (name, gain) in enumerate(gains.items()):
        axes.barh(row, gain.value, height=0.55, color=COLOURS[0] if name == best else GREY, alpha=0.75)
        if gain.low is not None and gain.high is not None:
            axes.plot([gain.low, gain.high], [row, row], color=INK, marker="|", markersize=9, linewidth=1.2)
        end = max(gain.value, gain.high or 0, 0)
        axes.annotate(f"{gain.value:+.3f}", (end, row), xytext=(6, 0), textcoords="offset points", va="center")
    axes.axvline(0, color=INK, linewidth=0.8)
    axes.set_yticks(range(len(gains)), list(gains))
    axes.use_sticky_edges = False
    axes.margins(x=0.16)
    axes.set(xlabel="Gain in weighted F1", ylim=(len(gains) - 0.5, -0.5))
    axes.grid(visible=False, axis="y")
    caption = "A bar is the expected gain, and its line the interval. A line that reaches zero promises nothing."
    return Drawing("gains", "What each step would add to the score", caption, figure)


def confusion_figure(name: str, model: str, table: pd.DataFrame, classes: list[str]) -> Drawing:
    names = list(dict.fromkeys([*classes, *table.label, *table.predicted]))
    counts = table.groupby(["label", "predicted"]).rows.sum().unstack().reindex(index=names, columns=names).fillna(0)
    grid = 100 * counts.div(counts.sum(axis=1), axis=0)
    if len(names) > MAX_CLASS_ROWS:
        weakest = sorted(names, key=lambda label: grid.loc[label, label])[:MAX_CLASS_ROWS]
        grid = grid.loc[weakest, weakest]
    caption = "Read along a row: the percentage of a class's test rows that the model gave each label."
    figure = matrix_figure(grid, rows="Your label", columns="Predicted", scale="% of the rows")
    return Drawing(name, f"Confusions of {short(model)}", caption, figure)
