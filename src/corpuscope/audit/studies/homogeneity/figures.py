from collections.abc import Iterator

from corpuscope.audit.figures.curves import MAX_CLASS_ROWS
from corpuscope.audit.figures.matrix import matrix_figure
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.studies.homogeneity import HomogeneityFindings
from corpuscope.core.figures.style import Drawing


def draw(found: HomogeneityFindings, evidence: Evidence) -> Iterator[Drawing]:
    matrix, classes = evidence.table("homogeneity"), evidence.about.in_order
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
    yield Drawing("fig9_homogeneity", "Labels of the nearest neighbours", caption, figure)
