from collections.abc import Iterator

from corpuscope.audit.figures.curves import series_figures
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.studies.noise import KINDS, NoiseFindings
from corpuscope.core.figures.style import Drawing

READING = "The sooner a line drops, the more such errors cost. Test labels are never changed."


def draw(found: NoiseFindings, evidence: Evidence) -> Iterator[Drawing]:
    for name in found.curves:
        title = f"with {KINDS[name][0].lower().replace('errors', 'label errors')}"
        yield from series_figures(evidence, name, KINDS[name][1:], title, READING)
