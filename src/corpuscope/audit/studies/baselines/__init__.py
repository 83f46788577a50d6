"""The floor and the ceiling of the score: guessing, and one annotator against the others."""

from dataclasses import dataclass

from corpuscope.audit.framework.study import Study


@dataclass(frozen=True)
class Baselines:
    guessing: float
    annotator: float | None


@dataclass(frozen=True)
class BaselineFindings:
    baselines: Baselines


STUDY = Study(findings=BaselineFindings, place=46, tables=("baselines",), reads=("votes",))
