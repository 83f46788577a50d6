from collections.abc import Iterator

import seaborn as sns
from matplotlib.figure import Figure

from corpuscope.audit.figures.curves import MAX_CLASS_ROWS
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.studies.split import SplitFindings
from corpuscope.core.figures.style import COLOURS, HEIGHT, INK, MARKERS, WIDTH, Drawing, new_axes, short


def draw(found: SplitFindings, evidence: Evidence) -> Iterator[Drawing]:
    overall, scores, classes = evidence.table("overall"), evidence.table("scores"), evidence.about.in_order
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
