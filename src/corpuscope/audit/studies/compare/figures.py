from collections.abc import Iterator

import pandas as pd

from corpuscope.audit.figures.curves import MAX_CLASS_ROWS
from corpuscope.audit.figures.matrix import matrix_figure
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.studies.compare import CompareFindings
from corpuscope.audit.studies.recommended import RecommendedFindings
from corpuscope.core.figures.style import Drawing, short
from corpuscope.models import MODELS


def draw(found: CompareFindings, evidence: Evidence) -> Iterator[Drawing]:
    table, recommended = evidence.table("confusion"), evidence.found(RecommendedFindings)
    shown = [found.comparison[0].model, *([recommended.recommended.model] if recommended else [])]
    for name, model in zip(("confusion", "confusion_best"), dict.fromkeys(shown), strict=False):
        yield confusion_figure(name, model, table[table.model == model], evidence.about.in_order)
    best = max(found.comparison, key=lambda row: row.weighted_f1).model
    if best not in shown and best.partition(":")[0] not in MODELS:  # the user's own, which is never recommended
        yield confusion_figure("confusion_own", best, table[table.model == best], evidence.about.in_order)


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
