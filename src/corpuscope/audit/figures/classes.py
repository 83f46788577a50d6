"""Folds and neighbours: Figures 3, 4 and 9 of the audit paper, and what makes a class hard."""

from collections.abc import Iterator

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from corpuscope.audit.figures.curves import MAX_CLASS_ROWS
from corpuscope.core.figures.style import COLOURS, HEIGHT, INK, MARKERS, WIDTH, Drawing, class_legend, new_axes, short

MAX_ANNOTATED_CLASSES = 14


def fold_figures(overall: pd.DataFrame, scores: pd.DataFrame, classes: list[str]) -> Iterator[Drawing]:
    rows = overall[overall.study == "split"]
    figure = Figure(figsize=(WIDTH, HEIGHT), layout="constrained")
    for axes, kind in zip(figure.subplots(1, 2, sharey=True), ("weighted", "macro"), strict=True):
        sns.stripplot(rows, x="fold", y=f"{kind}_f1", color=INK, jitter=False, size=6, alpha=0.7, ax=axes)
        axes.axhline(rows[f"{kind}_f1"].mean(), color=INK, linestyle="--", linewidth=0.8)
        axes.set(xlabel="Test fold", ylabel="F1")
        axes.set_title(f"{kind.capitalize()} F1", fontsize="medium")
    caption = (
        "Each dot is one training run, and the dashed line is their mean. Differences between columns come from "
        "the choice of test data; differences within a column come from chance in training. Weighted F1 counts "
        "every row alike, and macro F1 every class."
    )
    yield Drawing("fig3_split", "Weighted and macro F1 in each fold", caption, figure)

    by_fold = scores[scores.study == "split"].pivot_table("f1", index="label", columns="fold").reindex(classes)
    few = len(classes) <= len(COLOURS)
    shown = classes if few else by_fold.mean(axis=1).sort_values(kind="stable").index[:MAX_CLASS_ROWS].tolist()
    figure, axes = new_axes(height=max(HEIGHT, 1.5 + 0.14 * len(shown)))
    for row, label in enumerate(shown):
        values, colour = by_fold.loc[label].dropna(), COLOURS[row] if few else INK
        marker, size = (MARKERS[row], 6) if few else ("o", 3)
        axes.plot(values, [row] * len(values), color=colour, marker=marker, markersize=size, linewidth=0.8, alpha=0.8)
    axes.set_yticks(range(len(shown)), map(short, shown), fontsize=None if few else 7.5)
    axes.set(xlabel="F1", xlim=(-0.02, 1.02), ylim=(len(shown) - 0.5, -0.5))
    caption = (
        "Each mark is one test fold. The longer a class's row, the less a score from a single split says about it."
    )
    yield Drawing("fig4_split_by_class", "F1 by class in each fold", caption, figure)


def matrix_figure(grid: pd.DataFrame, *, rows: str, columns: str, scale: str, top: int = 100) -> Figure:
    """A heat map from 0 to `top`. The keywords name its axes."""
    annotated = len(grid) <= MAX_ANNOTATED_CLASSES
    side = 3.6 + 0.22 * len(grid) if annotated else 4.5 + 0.1 * len(grid)
    figure, axes = new_axes(max(WIDTH, side + 0.8), side)
    colours = {"vmin": 0, "vmax": top, "cmap": "Blues", "cbar_kws": {"label": scale, "shrink": 0.7}}
    names = {"xticklabels": list(map(short, grid.columns)), "yticklabels": list(map(short, grid.index))}
    sns.heatmap(grid, annot=annotated, fmt=".0f" if top > 1 else ".2f", ax=axes, **names, **colours)
    axes.set(xlabel=columns, ylabel=rows)
    axes.set_xticklabels(names["xticklabels"], rotation=35 if annotated else 90, ha="right" if annotated else "center")
    axes.tick_params(axis="y", rotation=0)
    axes.grid(visible=False)
    if not annotated:
        axes.tick_params(labelsize=7)
    return figure


def homogeneity_figure(matrix: pd.DataFrame, classes: list[str]) -> Drawing:
    grid = 100 * matrix.pivot_table("share", index="label", columns="neighbour").reindex(index=classes, columns=classes)
    if len(classes) > MAX_CLASS_ROWS:
        own = matrix[matrix.label == matrix.neighbour].nsmallest(MAX_CLASS_ROWS, "share").label
        grid = grid.loc[own, own]
    figure = matrix_figure(
        grid, rows="Label of the sentence", columns="Label of the neighbours", scale="% of neighbours"
    )
    caption = (
        "Read along a row: of the sentences most like this class's, the percentage with each label. A dark diagonal "
        "cell marks a distinct class; a dark cell elsewhere names the class that it blends with."
    )
    return Drawing("fig9_homogeneity", "Labels of the nearest neighbours", caption, figure)


def difficulty_figure(table: pd.DataFrame) -> Iterator[Drawing]:
    if table.f1.isna().all() or table.homogeneity.isna().all():
        return
    figure = Figure(figsize=(WIDTH + 1, HEIGHT - 0.4), layout="constrained")
    left, right = figure.subplots(1, 2, sharey=True)
    few = len(table) <= len(COLOURS)
    style = {
        "hue": "label",
        "style": "label",
        "palette": COLOURS[: len(table)],
        "markers": list(MARKERS[: len(table)]),
    }
    for axes, column, name in ((left, "homogeneity", "Homogeneity"), (right, "support", "Rows in the class")):
        sns.scatterplot(
            table, x=column, y="f1", legend=False, ax=axes, **(style | {"s": 60} if few else {"color": INK})
        )
        axes.set(xlabel=name, ylabel="F1")
    if few:
        class_legend(figure, table.label.tolist())
    caption = (
        "Each mark is a class. The panel whose marks line up better holds the better explanation of which are hard."
    )
    yield Drawing("difficulty", "Class F1 against homogeneity and frequency", caption, figure)
