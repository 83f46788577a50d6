from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.study import Result
from corpuscope.audit.studies.noise.analysis import noise_curve
from corpuscope.audit.studies.noise_confusion import ConfusionNoiseFindings


def analyse(evidence: Evidence) -> Result[ConfusionNoiseFindings]:
    curve = noise_curve(evidence.table("overall"), "noise_confusion")
    return Result(ConfusionNoiseFindings({"noise_confusion": curve}))
