import pandas as pd

from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.study import Result
from corpuscope.audit.stats.curves import mean_curve
from corpuscope.audit.studies.noise import NoiseCurve, NoiseFindings

QUOTED_LEVEL = 0.3
NOTABLE_LOSS = 0.1  # of the clean F1


def noise_curve(overall: pd.DataFrame, series: str) -> NoiseCurve:
    curve = mean_curve(overall, series)
    harmful = (x for x, f1 in zip(curve.x, curve.f1, strict=True) if f1 < (1 - NOTABLE_LOSS) * curve.f1[0])
    return NoiseCurve(curve.x, curve.f1, next(harmful, None))


def analyse(evidence: Evidence) -> Result[NoiseFindings]:
    overall = evidence.table("overall")
    curves = {name: noise_curve(overall, name) for name in evidence.about.kind.noise_series}
    level = min(next(iter(curves.values())).x[1:], key=lambda x: abs(x - QUOTED_LEVEL), default=None)
    return Result(NoiseFindings(curves, level))
