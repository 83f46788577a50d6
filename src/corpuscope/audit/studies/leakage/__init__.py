"""Copies of a text on both sides of the split, and what a careless split by sentence would add to the score."""

from dataclasses import dataclass

from corpuscope.audit.framework.study import Study
from corpuscope.audit.studies.leakage.trials import by_sentences, lay_out


@dataclass(frozen=True)
class Leaks:
    repeated_rows: int
    exact_across_folds: int
    near_across_folds: int
    conflicting_texts: int


@dataclass(frozen=True)
class LeakyScores:
    f1_by_sentence: float | None = None
    inflation: float | None = None
    copied_share: float | None = None  # of the test rows, those with a copy among their training rows
    f1_without_copies: float | None = None


@dataclass(frozen=True)
class LeakageFindings:
    leakage: Leaks
    trust: LeakyScores


STUDY = Study(
    findings=LeakageFindings,
    place=41,
    trials=lay_out,
    series={"split_sentences": by_sentences},
    tables=("leakage",),
    reads=("scores",),
    fits_of=("split",),
    needs=("split",),
    memory_mb=(500, 60),
    minutes=(5, 0.5),
)
