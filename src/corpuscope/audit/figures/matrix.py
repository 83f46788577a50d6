"""A heat map of classes against classes."""

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from corpuscope.core.figures.style import WIDTH, new_axes, short

MAX_ANNOTATED_CLASSES = 14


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
