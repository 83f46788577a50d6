"""F1 against size or noise: Figures 1, 2 and 5 to 8 of the audit paper."""

from collections.abc import Iterator

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullFormatter, PercentFormatter, StrMethodFormatter

from corpuscope.audit import paper
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.core.figures.style import COLOURS, INK, MARKERS, Drawing, class_legend, new_axes, short

MAX_CLASS_ROWS = 80
LOG_FROM = 150  # counts
BAND = "The line is the mean over the test folds, and the band runs from the worst fold to the best."


def series_figures(
    evidence: Evidence, series: str, names: tuple[str, str], title: str, reading: str, *, counts: str = ""
) -> Iterator[Drawing]:
    """A series' curve overall, and by class. Its axis is `counts`, or without them the share of wrong labels."""
    overall, scores, classes = evidence.table("overall"), evidence.table("scores"), evidence.about.in_order
    rows, class_rows = overall[overall.study == series], scores[scores.study == series]
    figure, axes = new_axes()
    sns.lineplot(rows, x="x", y="weighted_f1", errorbar=("pi", 100), color=INK, marker="o", markersize=4, ax=axes)
    is_bva = paper.studied(evidence.table("labels")) == "bva" and evidence.about.documents
    theirs = _authors_points(axes, paper.BVA_CURVES[series]) if is_bva and series in paper.BVA_CURVES else ""
    _label(axes, rows.x, counts, "Weighted F1")
    band = BAND if rows.fold.nunique() > 1 else "One split was used."
    yield Drawing(names[0], f"Weighted F1 {title}", f"{band} {reading}{theirs}", figure)
    if len(classes) <= len(COLOURS):
        figure, caption = _class_lines(class_rows, classes, counts), f"One line for each class. {band} {reading}"
    else:
        figure = _class_grid(class_rows, counts)
        caption = f"One row for each class (at most the weakest {MAX_CLASS_ROWS}), weakest first. Lighter is better."
    yield Drawing(names[1], f"F1 by class {title}", caption, figure)


def _authors_points(axes: Axes, points: dict[float, float]) -> str:
    """Returns what the caption gains."""
    axes.lines[0].set_label("This run")
    axes.plot(*zip(*points.items(), strict=True), "D", color=COLOURS[1], label="The authors, read off their plots")
    axes.legend()
    return " The diamonds were read off the authors' plots, which use one split and the Universal Sentence Encoder."


def _label(axes: Axes, x: pd.Series, count_name: str, score_name: str) -> None:
    axes.set(xlabel=count_name or "Training labels that are wrong", ylabel=score_name)
    axes.set_ylim(max(axes.get_ylim()[0], -0.02), min(axes.get_ylim()[1], 1.02))
    if not count_name:
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    elif x.max() >= LOG_FROM:
        axes.set(xscale="log", xlabel=f"{count_name} (log scale)")
        axes.xaxis.set(major_formatter=StrMethodFormatter("{x:,.0f}"), minor_formatter=NullFormatter())
    else:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))


def _class_lines(rows: pd.DataFrame, classes: list[str], axis: str) -> Figure:
    figure, axes = new_axes()
    for label, colour, marker in zip(classes, COLOURS, MARKERS, strict=False):
        line = {"color": colour, "marker": marker, "markersize": 4, "markeredgewidth": 0, "markevery": 0.08}
        band = {"errorbar": ("pi", 100), "err_kws": {"alpha": 0.08, "linewidth": 0}}
        sns.lineplot(rows[rows.label == label], x="x", y="f1", ax=axes, **line, **band)
    _label(axes, rows.x, axis, "F1")
    class_legend(figure, classes)
    return figure


def _class_grid(rows: pd.DataFrame, axis: str) -> Figure:
    grid = rows.pivot_table("f1", index="label", columns="x", dropna=False)
    grid = grid.sort_values(grid.columns[-1 if axis else 0], kind="stable").head(MAX_CLASS_ROWS)
    grid.columns = [f"{x:,.0f}" if axis else f"{x:.0%}" for x in grid.columns]
    figure, axes = new_axes(7, 2 + 0.14 * len(grid))
    colours = {"vmin": 0, "vmax": 1, "cmap": "viridis", "cbar_kws": {"label": "F1", "shrink": 0.5}}
    sns.heatmap(grid, yticklabels=[short(label) for label in grid.index], ax=axes, **colours)
    axes.set(xlabel=axis or "Training labels that are wrong", ylabel="")
    axes.tick_params(axis="y", labelsize=7.5, rotation=0)
    return figure
