"""More data, a better model or cleaner labels? The three gains side by side, and the step that pays most."""

from dataclasses import dataclass
from typing import Literal

from corpuscope.audit.framework.study import Study
from corpuscope.audit.stats.trust import Estimate


@dataclass(frozen=True)
class Step:
    step: Literal["documents", "model", "labels"]
    name: str
    gain: Estimate  # in weighted F1


@dataclass(frozen=True)
class GainFindings:
    gains: list[Step]

    @property
    def best(self) -> Step | None:
        """The largest gain among those whose interval lies above zero."""
        sure = [step for step in self.gains if step.gain.low is not None and step.gain.low > 0]
        return max(sure, key=lambda step: step.gain.value, default=None)


STUDY = Study(
    findings=GainFindings,
    place=10,
    reads=("scores",),
    after=("compare", "forecast", "noise", "suspects", "learning"),
)
