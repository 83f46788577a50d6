"""The table of shares, its figure, and what to say of it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from corpuscope.audit.prediction.checked import Predicted
from corpuscope.audit.prediction.shares import corrected_shares, rows_to_halve, slopes
from corpuscope.core.figures.style import COLOURS, GREY, INK, MARKERS, new_axes, short
from corpuscope.core.report.words import count

MOST_DRAWN = 20  # classes


def shares_table(predicted: Predicted, truth: np.ndarray) -> pd.DataFrame:
    """All rows come first, with an empty group. A group of which no row was checked gets no share."""
    probabilities, marks, groups = predicted.probabilities, predicted.marks, predicted.rows.group.to_numpy()
    slope, parts = slopes(truth, probabilities[: len(truth)]), []
    for group in ["", *sorted(set(groups) - {""})]:
        within = np.flatnonzero((groups == group) | (not group))
        checked = within[within < len(truth)]
        part = {"group": group, "label": predicted.classes, "raw": marks[within].mean(axis=0)}
        if len(checked):
            part |= corrected_shares(truth[checked], probabilities[checked], probabilities[within], slope)._asdict()
        parts.append(pd.DataFrame(part | {"checked": len(checked), "rows": len(within)}))
    return pd.concat(parts, ignore_index=True).round(4)


def shares_figure(table: pd.DataFrame) -> Figure:
    overall = table[table.group == ""].set_index("label")
    labels = overall.share.sort_values(ascending=False, kind="stable").index[:MOST_DRAWN].tolist()
    groups = (
        table.drop_duplicates("group")
        .sort_values("rows", ascending=False, kind="stable")
        .group[: len(COLOURS)]
        .tolist()
    )
    figure, axes = new_axes(height=1.5 + len(labels) * (0.22 + 0.1 * len(groups)))
    for number, group in enumerate(groups):
        own = table[table.group == group].set_index("label").loc[labels]
        heights = np.arange(len(labels)) + (number - (len(groups) - 1) / 2) * 0.7 / len(groups)
        style: dict[str, Any] = {
            "color": COLOURS[number - 1] if group else INK,
            "marker": MARKERS[number],
            "linestyle": "",
        }
        name = f"{short(group) or 'All'} ({own.checked.iloc[0]:,} checked)"
        axes.errorbar(own.share, heights, xerr=[own.share - own.low, own.high - own.share], label=f" {name}", **style)
        axes.plot(own.raw, heights, "x", color=GREY, label=None if number else " As predicted")
    axes.set_yticks(range(len(labels)), map(short, labels))
    axes.set(xlabel="Share of the texts, with its 95% interval", ylim=(len(labels) - 0.5, -0.5), xlim=(0, None))
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(visible=False, axis="y")
    figure.legend(loc="outside lower center", ncols=3)
    return figure


def in_words(table: pd.DataFrame) -> Iterator[str]:
    for group, own in table.groupby("group", sort=False):
        yield f"{group or 'All'}: {own.checked.iloc[0]:,} of {count(own.rows.iloc[0], 'text')} checked"
        for row in own.dropna().sort_values("share", ascending=False, kind="stable").head(MOST_DRAWN).itertuples():
            yield f"  {row.share:6.1%} ({row.low:.1%} to {row.high:.1%})  {row.label}"
    checked, rows = table.checked.iloc[0], table.rows.iloc[0]
    if more := rows_to_halve(checked, rows):
        yield (
            f"Checking {count(more, 'more row')} would about halve the intervals. Predict again with --sample "
            f"{checked + more}, which starts with the same rows, and pass both sheets to --checked."
        )


def methods(table: pd.DataFrame) -> str:
    checked, rows = table.checked.iloc[0], table.rows.iloc[0]
    return (
        f"A classifier labelled {rows:,} texts, of which a simple random sample of {checked:,} was checked without "
        "sight of the predictions. Each class's share among these texts was estimated by regression on the predicted "
        "probabilities, as in prediction-powered inference (Angelopoulos et al., 2023), with a 95% Wilson interval at "
        "the effective sample size."
    )
