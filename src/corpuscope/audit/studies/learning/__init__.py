"""Do the models learn anything? Every answer that rests on a model consults this finding first."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from corpuscope.audit.framework.study import Study

if TYPE_CHECKING:
    from corpuscope.audit.framework.evidence import Evidence

MAIN, SEARCH = "the main model", "the search for wrong labels"
LINE_UP = (
    "The likely cause is that the labels no longer line up with their texts, as after sorting or shifting one column. "
    "Read a few rows, and check the columns with --text and --label."
)


@dataclass(frozen=True)
class Learning:
    verdict: Literal["learned", "only another model", "nothing", "untested"] = "untested"
    cause: str = ""  # the likely one, where the main model learns nothing
    kappa: dict[str, float] = field(default_factory=dict)  # by model, 0 by chance and 1 if always right
    learned_by: list[str] = field(default_factory=list)

    @property
    def main_failed(self) -> bool:
        return self.verdict in ("only another model", "nothing")

    def by(self, model: str, *, is_main: bool) -> bool:
        return not self.main_failed if is_main else model in self.learned_by

    @property
    def all_failed(self) -> bool:
        return self.verdict == "nothing"


@dataclass(frozen=True)
class LearningFindings:
    learning: Learning


def learning_of(evidence: "Evidence") -> Learning:
    found = evidence.found(LearningFindings)
    return found.learning if found else Learning()


STUDY = Study(
    findings=LearningFindings,
    place=0,
    reads=("predictions",),
    fits_of=("split", "compare"),
    else_fits_of=("noise", "size", "size_sentences"),
    after=("suspects",),
)
