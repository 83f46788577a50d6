"""The paper's second experiment: each fold in turn is the test set. It gives the score, and how far to trust it."""

from dataclasses import dataclass

from corpuscope.audit.framework.study import Study
from corpuscope.audit.stats.trust import Estimate
from corpuscope.audit.studies.split.trials import by_documents, lay_out


@dataclass(frozen=True)
class Variance:
    split_share: float
    split_sd: float
    seed_sd: float


@dataclass(frozen=True, kw_only=True)
class Trust:
    f1: float
    fold_low: float
    fold_high: float
    seeds: int
    variance: Variance | None
    macro_f1: float
    majority_f1: float
    f1_against_original: float | None = None  # where labels were corrected
    low: float | None = None
    high: float | None = None
    macro_low: float | None = None
    macro_high: float | None = None
    detectable_unrelated: float | None = None
    detectable_similar: float | None = None
    micro_f1: float | None = None  # for multi-label data
    mean_absolute_error: float | None = None  # for a scale, in its steps

    @property
    def score(self) -> Estimate:
        return Estimate(self.f1, self.low, self.high)


@dataclass(frozen=True)
class Change:
    """Since the run that gave the folds, on the rows that both runs tested."""

    rows: int
    before: float
    gain: Estimate
    model: str = ""


@dataclass(frozen=True)
class SplitFindings:
    trust: Trust
    split_checksum: str  # of each document's fold
    change: Change | None = None


STUDY = Study(
    findings=SplitFindings,
    place=40,
    trials=lay_out,
    series={"split": by_documents},
    sheets={"folds_csv": "folds.csv"},
    fits_of=("split",),
)
