"""Do my annotators agree? With one annotator it adds nothing to the results."""

from dataclasses import dataclass

from corpuscope.audit.framework.study import Study
from corpuscope.audit.stats.trust import Estimate


@dataclass(frozen=True)
class DisputedPair:
    label: str
    other: str
    texts: int


@dataclass(frozen=True)
class Annotators:
    annotators: int
    texts: int  # with several votes
    disputes: int
    alpha: Estimate | None  # None where all votes are for one class
    f1_against_each_other: float | None
    commonest_dispute: DisputedPair | None
    unsettled: int = 0


@dataclass(frozen=True)
class AgreementFindings:
    team: Annotators | None = None


STUDY = Study(
    findings=AgreementFindings,
    place=15,
    tables=("agreement", "annotator_pairs", "annotator_confusions", "disputed_pairs", "disagreements", "votes"),
    reads=("votes",),
    silent_if_empty=True,
    memory_mb=(600, 20),
)
