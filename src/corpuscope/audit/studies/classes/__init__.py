"""Which classes need work? What the other studies found of each class, with a verdict."""

from dataclasses import dataclass

from corpuscope.audit.framework.study import Study

LATEX, IN_LATEX = "classes.tex", ["label", "support", "f1", "best_model", "best_f1", "homogeneity", "confused_with"]


@dataclass(frozen=True)
class ClassRow:
    label: str
    support: int
    documents: int
    f1: float | None
    homogeneity: float | None
    homogeneity_other_documents: float | None
    confused_with: str | None
    gain: float | None
    gain_low: float | None
    gain_high: float | None
    split_sd: float | None
    noise_drop: float | None
    verdict: str
    best_model: str | None
    best_f1: float | None


@dataclass(frozen=True)
class Correlations:
    """Of each with the classes' F1."""

    homogeneity: float | None
    homogeneity_other_documents: float | None
    support: float | None


@dataclass(frozen=True)
class ClassFindings:
    classes: list[ClassRow]
    correlations: Correlations


STUDY = Study(
    findings=ClassFindings,
    place=30,
    tables=("classes",),
    files=(LATEX,),
    reads=("scores",),
    fits_of=("split",),
    after=("homogeneity", "forecast", "noise", "compare", "suspects", "learning"),
)
