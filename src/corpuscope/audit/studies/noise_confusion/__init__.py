"""Label errors between similar classes: wrong labels follow the homogeneity matrix of the training rows."""

from dataclasses import dataclass

from corpuscope.audit.framework.study import Study
from corpuscope.audit.studies.noise import NoiseCurve
from corpuscope.audit.studies.noise_confusion.trials import by_confusion, lay_out

CONFUSION_FIGURES = ("noise_confusion", "noise_confusion_by_class")


@dataclass(frozen=True)
class ConfusionNoiseFindings:
    curves: dict[str, NoiseCurve]


STUDY = Study(
    rests_on_main_model=True,
    reads=("scores",),
    findings=ConfusionNoiseFindings,
    place=61,
    trials=lay_out,
    series={"noise_confusion": by_confusion},
    needs=("noise",),
)
