"""The score, forecast, classes and gains of the model that `corpuscope predict` uses, from a coarse curve."""

from dataclasses import dataclass

from corpuscope.audit.framework.study import Study
from corpuscope.audit.studies.classes import ClassRow
from corpuscope.audit.studies.forecast import Outlook
from corpuscope.audit.studies.gains import Step
from corpuscope.audit.studies.recommended.trials import lay_out, on_a_share, with_errors
from corpuscope.audit.studies.split import Trust

TABLES = ("overall", "scores", "forecast", "backtest", "classes")


@dataclass(frozen=True)
class Recommended:
    model: str
    weighted_f1: float
    low: float | None
    high: float | None
    trust: Trust
    forecast: Outlook | None
    classes: list[ClassRow]
    gains: list[Step]


@dataclass(frozen=True)
class RecommendedFindings:
    recommended: Recommended


STUDY = Study(
    findings=RecommendedFindings,
    place=5,
    trials=lay_out,
    series={"coarse_size": on_a_share, "coarse_noise": with_errors},
    tables=tuple(f"recommended/{table}" for table in TABLES),
    settings="forecast",
    group="advice",
    reads=("predictions",),
    fits_of=("split", "compare", "recommended"),
    after=("choice", "homogeneity", "suspects", "learning", "baselines"),
)
