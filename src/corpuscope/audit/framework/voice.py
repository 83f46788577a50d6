"""The one model that the report's answers speak of, with all that they may say of it."""

from dataclasses import dataclass, field

from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.studies import baselines, classes, forecast, gains, recommended, split
from corpuscope.audit.studies.learning import learning_of


@dataclass(frozen=True)
class Voice:
    model: str
    is_recommended: bool  # and not the main model
    learned: bool
    trust: split.Trust | None
    outlook: forecast.Outlook | None
    classes: "list[classes.ClassRow]" = field(default_factory=list)
    gains: "list[gains.Step]" = field(default_factory=list)
    ceiling: float | None = None  # the score of one annotator against the others

    @classmethod
    def of(cls, evidence: Evidence, main: str, *, is_named: bool) -> "Voice":
        learning, limits = learning_of(evidence), evidence.found(baselines.BaselineFindings)
        ceiling = limits.baselines.annotator if limits else None
        if not is_named and (found := evidence.found(recommended.RecommendedFindings)):
            own = found.recommended
            learned = learning.by(own.model, is_main=own.model == main)
            return cls(own.model, True, learned, own.trust, own.forecast, own.classes, own.gains, ceiling)
        scored, ahead = evidence.found(split.SplitFindings), evidence.found(forecast.ForecastFindings)
        rows, steps = evidence.found(classes.ClassFindings), evidence.found(gains.GainFindings)
        return cls(
            main,
            False,
            not learning.main_failed,
            scored.trust if scored else None,
            ahead.forecast if ahead else None,
            rows.classes if rows else [],
            steps.gains if steps else [],
            ceiling,
        )

    @property
    def is_at_ceiling(self) -> bool:
        return bool(self.trust and self.ceiling is not None and self.trust.f1 >= self.ceiling)

    def section(self, key: str) -> str:
        return f"own-{key}" if self.is_recommended else key
