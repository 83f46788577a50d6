"""Effort and gain: Figures 2 to 9 of the ORRCA paper, and the figures of a real update."""

import re
from collections.abc import Iterator

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from corpuscope.core.figures.style import COLOURS, GREY, HEIGHT, INK, WIDTH, Drawing, new_axes
from corpuscope.screening.findings import Evaluation, Ranked

PAPER_COLOURS = {"svr": COLOURS[1], "logistic": COLOURS[2]}
GAIN = "The steeper the start, the less reading is needed. The grey diagonal is reading in random order."


def _gain_axes(axes: Axes, end: float, *, by_share: bool) -> None:
    axes.plot([0, end], [0, 1], color=GREY, linewidth=0.8)
    axes.set(xlabel="Share of records read" if by_share else "Records read", ylabel="Inclusions found")
    axes.set(xlim=(0, end), ylim=(0, 1.02))
    for axis in (axes.yaxis, axes.xaxis) if by_share else (axes.yaxis,):
        axis.set_major_formatter(PercentFormatter(1, decimals=0))


def update_figures(gain: pd.DataFrame, thresholds: pd.DataFrame, evaluation: Evaluation) -> Iterator[Drawing]:
    """The paper numbers its figures for two updates: 2, 3, 6 and 8 for the first, and 4, 5, 7 and 9 for the second."""
    paper, colours = evaluation.paper_ranker, {evaluation.ranker: COLOURS[0]} | PAPER_COLOURS
    for position, (update, rows) in enumerate(gain.groupby("update")):
        numbers = {0: (2, 3, 6, 8), 1: (4, 5, 7, 9)}.get(position, ("",) * 4)
        tag = re.sub(r"\W+", "_", str(update))
        names = [
            f"fig{n}_{kind}_{tag}"
            for n, kind in zip(numbers, ("gain_share", "gain_count", "titles", "sigma"), strict=True)
        ]
        both = rows[rows.fields == "both"]
        result = evaluation.of(paper)[str(update)]
        for name, x, by in ((names[0], "share_read", "share"), (names[1], "read", "count")):
            figure, axes = new_axes()
            sns.lineplot(
                both,
                x=x,
                y="recall",
                hue="ranker",
                style="ranker",
                palette=colours,
                errorbar=None,
                ax=axes,
            )
            elbow = result.elbow / (result.candidates if by == "share" else 1)
            axes.plot(elbow, result.recall_at_elbow, "o", color=INK, label=f"elbow of {paper}")
            axes.axhline(0.97, color=GREY, linestyle=":")
            _gain_axes(axes, both[x].max(), by_share=by == "share")
            axes.legend(loc="lower right")
            yield Drawing(name, f"Effort and gain by {by}, {update}", f"{GAIN} The dotted line is 97% recall.", figure)

        figure, axes = new_axes()
        by_fields = rows[rows.ranker == paper].replace(
            {"fields": {"both": "titles and abstracts", "titles": "titles alone"}}
        )
        sns.lineplot(
            by_fields,
            x="read",
            y="recall",
            style="fields",
            color=colours[paper],
            errorbar=None,
            ax=axes,
        )
        _gain_axes(axes, rows.read.max(), by_share=False)
        axes.legend(loc="lower right")
        yield Drawing(
            names[2],
            f"Titles alone ({paper}), {update}",
            f"The gap between the lines is what abstracts add. {GAIN}",
            figure,
        )

        chosen = (thresholds["update"] == update) & (thresholds.ranker == paper) & (thresholds.fields == "both")
        caption = "Records that score above σ are read. A higher σ means less reading and more missed inclusions."
        yield Drawing(
            names[3],
            f"Precision and recall against σ ({paper}), {update}",
            caption,
            _sigma(thresholds[chosen], evaluation.sigma),
        )


def _sigma(rows: pd.DataFrame, sigma: float) -> Figure:
    figure, axes = new_axes()
    for column, colour, line in (("recall", INK, "-"), ("precision", COLOURS[3], "--")):
        sns.lineplot(rows, x="sigma", y=column, color=colour, linestyle=line, label=column, errorbar=None, ax=axes)
    axes.axvline(sigma, color=GREY, linestyle=":", label=f"σ = {sigma:g}")
    axes.set(xlabel="Threshold σ", ylabel="Precision or recall", xlim=(0, 1), ylim=(0, 1.02))
    axes.legend(loc="lower left")
    return figure


def batch_figures(ranking: pd.DataFrame, ranked: Ranked) -> Iterator[Drawing]:
    facts, waiting = ranked.findings, ranking[ranking.decision == ""]
    if facts.new_review:
        return
    if waiting.probability.notna().any():
        figure, axes = new_axes()
        axes.plot(waiting["rank"], waiting.probability, color=INK)
        depth = facts.decided.depth
        if depth:
            axes.axvspan(0, depth, color=GREY, alpha=0.2, linewidth=0, label="down to your last decision")
        for name, rank, colour, line in (
            ("expected", facts.cutoffs.expected, COLOURS[1], "--"),
            ("cautious", facts.cutoffs.cautious, COLOURS[0], "-."),
        ):
            if facts.cutoffs.bounded and (rank > depth or not depth):  # else it would only mark the depth read
                axes.axvline(rank, color=colour, linestyle=line, label=f"{name} cut-off")
        axes.set(xlabel="Rank", ylabel="Probability of inclusion", ylim=(0, 1), xlim=(0, 1.01 * len(ranking)))
        if axes.get_legend_handles_labels()[0]:
            axes.legend()
        caption = "The line's height is each unread record's chance of being included"
        caption += ", after retraining on your decisions." if depth else "."
        if facts.cutoffs.bounded:
            caption += " The cut-offs are forecasts, and one that you have read past is not drawn."
        yield Drawing("ranking", "The ranked candidates" + " and the cut-offs" * facts.cutoffs.bounded, caption, figure)
    figure, axes = new_axes()
    axes.plot(ranked.past_share_read, ranked.past_recall, color=COLOURS[0])
    _gain_axes(axes, 1, by_share=True)
    yield Drawing("past_gain", "How the ranker does on past records that it has not seen", GAIN, figure)


def history_figure(table: pd.DataFrame) -> Iterator[Drawing]:
    if table.empty:
        return
    figure = Figure(figsize=(WIDTH + 0.6, HEIGHT - 0.4), layout="constrained")
    left, right = figure.subplots(1, 2, sharey=True)
    for axes, study, x, name in (
        (left, "amount", "records", "Past decisions used"),
        (right, "errors", "x", "Past inclusions that were missed"),
    ):
        sns.lineplot(table[table.study == study], x=x, y="wss_95", errorbar=("pi", 100), color=INK, marker="o", ax=axes)
        axes.set(xlabel=name, ylabel="Work saved (WSS@95)")
        axes.locator_params(axis="x", nbins=4)
    right.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    caption = (
        "Higher means less reading for 95% recall; bands span the repeats. On the left, a line that still climbs "
        "would gain from more history. On the right, the drop is what past screening errors would cost."
    )
    yield Drawing("history", "Work saved against the amount and quality of the history", caption, figure)
