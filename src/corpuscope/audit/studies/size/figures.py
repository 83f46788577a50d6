from collections.abc import Iterator

from corpuscope.audit.figures.curves import series_figures
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.studies.size import SizeFindings
from corpuscope.core.figures.style import Drawing

READING = "A line that still climbs at the right would gain from more data."


def draw(found: SizeFindings, evidence: Evidence) -> Iterator[Drawing]:
    unit, names = evidence.about.unit, ("fig1_size", "fig2_size_by_class")
    return series_figures(evidence, "size", names, f"as {unit} are added", READING, counts=f"Training {unit}")
