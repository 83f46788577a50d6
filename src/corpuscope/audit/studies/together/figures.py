from collections.abc import Iterator

from corpuscope.audit.figures.curves import MAX_CLASS_ROWS
from corpuscope.audit.figures.matrix import matrix_figure
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.studies.together import TogetherFindings
from corpuscope.core.figures.style import Drawing


def draw(found: TogetherFindings, evidence: Evidence) -> Iterator[Drawing]:
    table = evidence.table("cooccurrence")
    shown = table[table.label == table.other].nlargest(MAX_CLASS_ROWS, "rows").sort_index().label
    grid = 100 * table[table.label != table.other].pivot_table("share", "label", "other").reindex(
        index=shown, columns=shown
    )
    figure = matrix_figure(grid, rows="Of the rows with", columns="Also have", scale="% of the rows")
    caption = "Read along a row: of the texts with this label, the percentage that also have each other one."
    yield Drawing("cooccurrence", "Labels that occur together", caption, figure)
