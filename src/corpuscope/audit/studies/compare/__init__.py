"""Would another model do better? Each is trained on the same folds, and compared row by row with the main one."""

from dataclasses import dataclass, field

from corpuscope.audit.framework.study import Study
from corpuscope.audit.framework.trial import Grid, Trial
from corpuscope.audit.stats.trust import Estimate

LATEX = "comparison.tex"


@dataclass(frozen=True)
class ModelRow:
    model: str
    weighted_f1: float
    low: float | None
    high: float | None
    macro_f1: float
    difference: float  # from the main model
    difference_low: float | None
    difference_high: float | None
    micro_f1: float | None = None
    mean_absolute_error: float | None = None
    rows: int | None = None  # that it was tested on, if some model lacks any
    note: str = ""

    @property
    def gain(self) -> Estimate:
        return Estimate(self.difference, self.difference_low, self.difference_high)


@dataclass(frozen=True)
class CompareFindings:
    comparison: list[ModelRow]  # the main model comes first

    failures: list[str] = field(default_factory=list)  # of the user's estimators


def lay_out(grid: Grid) -> list[Trial]:
    return [Trial("split", "all", fold, model=model) for model in grid.compared for fold in grid.folds]


STUDY = Study(
    findings=CompareFindings,
    place=45,
    trials=lay_out,
    tables=("comparison", "comparison_by_class", "predictions", "confusion", "no_class"),
    files=(LATEX,),
    reads=("predictions",),
    fits_of=("split", "compare"),
    needs=("split", "gains", "choice", "recommended", "final_model"),
)
