from collections.abc import Iterator

from corpuscope.audit.figures.curves import series_figures
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.studies.noise.figures import READING
from corpuscope.audit.studies.noise_confusion import CONFUSION_FIGURES, ConfusionNoiseFindings
from corpuscope.core.figures.style import Drawing


def draw(found: ConfusionNoiseFindings, evidence: Evidence) -> Iterator[Drawing]:
    return series_figures(
        evidence, "noise_confusion", CONFUSION_FIGURES, "with errors between similar classes", READING
    )
