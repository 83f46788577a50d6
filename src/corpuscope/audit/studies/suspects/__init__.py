"""Which labels are wrong? Every label is ranked by the evidence against it, and the worst go to a workbook."""

from dataclasses import dataclass, field

from corpuscope.audit.framework.study import Study
from corpuscope.audit.stats.skill import Skill

WORTH_READING = 0.1  # wrong labels for each row read


@dataclass(frozen=True)
class Reviewed:
    checked: int
    wrong: int
    # The share that was wrong among the checked rows that were least in doubt, which the next are most like,
    # with a 90% interval. None if too few were checked, or none was confirmed.
    last: int = 0
    share_low: float | None = None
    share_high: float | None = None
    stronger_left: int = 0  # unchecked rows that are more in doubt than the typical one of those

    @property
    def pays(self) -> bool | None:
        if self.share_low is None or self.share_high is None:
            return None
        if self.share_low >= WORTH_READING:
            return True
        return False if self.share_high < 1.5 * WORTH_READING and self.stronger_left < self.last else None


@dataclass(frozen=True)
class Suspects:
    """Of the rows that no person has judged yet."""

    disputed: int
    strong: int


@dataclass(frozen=True)
class SuspectFindings:
    suspects: Suspects
    reviewed: Reviewed | None = None
    unlearned: list[str] = field(default_factory=list)  # classes whose rows the models cannot judge
    labels_judged: bool = True  # false where they can judge none
    search_skill: Skill | None = None
    misspelt: dict[str, str] = field(default_factory=dict)  # by a rare class, the one that was probably meant


STUDY = Study(
    findings=SuspectFindings,
    place=50,
    tables=("suspects", "suspect_pairs"),
    sheets={"review": "review.xlsx"},
    reads=("vectors", "votes", "predictions"),
    after=("agreement",),
    needs=("annotate",),
    memory_mb=(600, 7),
    minutes=(10, 0.2),
)
