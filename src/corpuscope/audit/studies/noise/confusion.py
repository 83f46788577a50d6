"""Label errors between similar classes: wrong labels follow the homogeneity matrix of the training rows."""

from dataclasses import dataclass, replace

from corpuscope.audit.studies import noise
from corpuscope.audit.studies.noise import NoiseCurve
from corpuscope.audit.studies.noise.trials import by_confusion, lay_out_confusion

CONFUSION_FIGURES = ("noise_confusion", "noise_confusion_by_class")


@dataclass(frozen=True)
class ConfusionNoiseFindings:
    curves: dict[str, NoiseCurve]


STUDY = replace(
    noise.STUDY,
    findings=ConfusionNoiseFindings,
    place=61,
    trials=lay_out_confusion,
    series={"noise_confusion": by_confusion},
    needs=("noise",),
)
