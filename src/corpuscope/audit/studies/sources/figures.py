from collections.abc import Iterator

from corpuscope.audit.figures.matrix import matrix_figure
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.studies.sources import SourceFindings
from corpuscope.core.figures.style import Drawing


def draw(found: SourceFindings, evidence: Evidence) -> Iterator[Drawing]:
    table = evidence.table("sources")
    grid = table.pivot_table("weighted_f1", "train", "test", sort=False, dropna=False)
    caption = "Down a column, the source that is tested stays the same. The top row learns from all sources together."
    figure = matrix_figure(grid, rows="Trained on", columns="Tested on", scale="Weighted F1", top=1)
    yield Drawing("sources", "Training on one source and testing on another", caption, figure)
