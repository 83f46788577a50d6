from collections.abc import Iterator

import seaborn as sns
from matplotlib.figure import Figure

from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.studies.classes import ClassFindings
from corpuscope.core.figures.style import COLOURS, HEIGHT, INK, MARKERS, WIDTH, Drawing, class_legend


def draw(found: ClassFindings, evidence: Evidence) -> Iterator[Drawing]:
    table = evidence.table("classes")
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
