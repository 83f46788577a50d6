"""More data, a better model or cleaner labels? The three gains side by side, and the step that pays most."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from corpuscope.audit.framework.study import Study
from corpuscope.audit.stats.trust import Estimate

WORTHWHILE = 0.01  # in F1


@dataclass(frozen=True)
class Step:
    step: Literal["documents", "model", "labels"]
    name: str
    gain: Estimate  # in weighted F1
    rows: int = 0  # that a person must read for it
    model: str = ""
    is_past: bool = False  # measured over the last doubling, which promises no further gain

    @property
    def is_sure(self) -> bool:
        return self.gain.low is not None and self.gain.low > 0 and not self.is_past


def best_of(steps: Sequence[Step]) -> Step | None:
    """The largest expected gain, if it is worth having."""
    return max(
        (step for step in steps if step.gain.value >= WORTHWHILE), key=lambda step: step.gain.value, default=None
    )


@dataclass(frozen=True)
class GainFindings:
    gains: list[Step]


STUDY = Study(
    findings=GainFindings,
    place=10,
    reads=("scores",),
    after=("split", "compare", "forecast", "noise", "suspects", "learning", "baselines"),
)
