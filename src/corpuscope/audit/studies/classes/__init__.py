"""Which classes need work? What the other studies found of each class, with a verdict."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from corpuscope.audit.data.read.model import NO_LABEL
from corpuscope.audit.framework.study import Result, Study
from corpuscope.audit.studies import forecast, homogeneity, noise, split, suspects
from corpuscope.audit.studies.classes.verdicts import COLLECT, ENOUGH, OTHER_MODEL, RESPELL, REVIEW, UNKNOWN
from corpuscope.audit.studies.learning import learning_of
from corpuscope.core.files.limits import MAX_CLASSES
from corpuscope.core.report.parts import Answer, Claim, Part, Section
from corpuscope.core.report.words import series

if TYPE_CHECKING:
    import pandas as pd

    from corpuscope.audit.framework.evidence import Evidence
    from corpuscope.audit.framework.page import AuditPage
    from corpuscope.core.figures.style import Drawing

QUESTION = "Which classes need work?"
ADVICE = {
    RESPELL: "Correct the spelling of",
    COLLECT: "Collect more of",
    OTHER_MODEL: "Another model does better on",
    REVIEW: "Review the definition of",
    ENOUGH: "Enough data for",
    UNKNOWN: "No verdict yet for",
}
SHOWN = [
    "label",
    "verdict",
    "support",
    "f1",
    "best_model",
    "best_f1",
    "confused_with",
    "homogeneity",
    "homogeneity_other_documents",
]
SHOWN += ["gain", "gain_low", "gain_high", "split_sd", "noise_drop"]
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


def analyse(evidence: Evidence) -> Result[ClassFindings]:
    from corpuscope.audit.data.cautions import class_counts, groups_by_class
    from corpuscope.audit.studies.classes import class_table
    from corpuscope.audit.studies.compare.comparison import confusions
    from corpuscope.audit.studies.suspects.misspelt import misspellings
    from corpuscope.core.write.latex import latex_table

    rows, classes = evidence.rows, evidence.about.classes
    columns: dict[str, pd.Series] = {}
    if evidence.fits:
        tested, predicted = map(np.concatenate, zip(*((fit.rows, fit.predicted) for fit in evidence.fits), strict=True))
        columns |= class_table.fold_columns(evidence.table("scores"))
        columns["confused_with"] = class_table.commonest_confusions(confusions(evidence, tested, predicted), classes)
    if evidence.has("homogeneity"):
        own = homogeneity.own_shares(evidence.table("homogeneity"))
        columns |= {"homogeneity": own.share, "homogeneity_other_documents": own.share_other_documents}
    if (ahead := evidence.found(forecast.ForecastFindings)) and ahead.forecast.trusted:
        columns |= class_table.gain_columns(evidence.table("forecast"), evidence.table("scores"))
    if (noisy := evidence.found(noise.NoiseFindings)) and noisy.noise_level:
        columns["noise_drop"] = class_table.noise_drop(
            evidence.table("scores"), next(iter(noisy.curves)), noisy.noise_level
        )
    learning = learning_of(evidence)
    if evidence.has("comparison_by_class") and not learning.all_failed:
        columns |= class_table.rival_columns(evidence.table("comparison_by_class"))
    support = class_counts(rows, evidence.about).set_index("label").rows
    table = class_table.class_table(
        support, groups_by_class(rows, evidence.about), columns, learned=not learning.main_failed
    )
    search, f1 = evidence.found(suspects.SuspectFindings), dict(zip(table.label, table.f1, strict=True))
    slips = search.misspelt if search else misspellings(evidence.labelled.rows, evidence.about, f1)
    table.loc[table.label.isin(slips) & ((table.support > 0) | table.f1.notna()), "verdict"] = RESPELL
    correlations = (class_table.correlation_with_f1(table, name) for name in Correlations.__annotations__)
    found = ClassFindings([ClassRow(**row) for row in table.to_dict("records")], Correlations(*correlations))
    latex = latex_table(table[IN_LATEX].dropna(axis=1, how="all"), {}, evidence.about.notice)
    return Result(found, {"classes": table}, files={LATEX: latex})


def draw(found: ClassFindings, evidence: Evidence) -> Iterator[Drawing]:
    from corpuscope.audit.figures.classes import difficulty_figure

    return difficulty_figure(evidence.table("classes"))


def _advice(rows: list[ClassRow]) -> list[str]:
    named = {verdict: [row.label for row in rows if row.verdict == verdict] for verdict in ADVICE}
    return [f"{ADVICE[verdict]} {series(labels, 3)}." for verdict, labels in named.items() if labels]


def answer(scored: list[ClassRow], multi_label: bool) -> Answer:
    rows = sorted(scored, key=lambda row: row.f1 or 0)
    first, *others = _advice(rows)
    weakest = next((row for row in rows if row.verdict != RESPELL), rows[0])
    spread = "" if weakest.split_sd is None else f", ± {weakest.split_sd:.2f} between folds"
    mistake = "missed" if multi_label and weakest.confused_with == NO_LABEL else f"mistaken for {weakest.confused_with}"
    confusion = f", most often {mistake}" if weakest.confused_with else ""
    hardest = f"The hardest class is {weakest.label} (F1 {weakest.f1:.2f}{spread}){confusion}."
    return Answer(QUESTION, first, " ".join([*others, hardest]), "classes")


def _claims(found: ClassFindings, page: AuditPage) -> Iterator[Claim]:
    varying = [row for row in found.classes if row.split_sd is not None]
    if varying and (whole := page.evidence.found(split.SplitFindings)):
        most = max(varying, key=lambda row: row.split_sd or 0)
        yield (
            "Scores vary between folds, and more so for single classes.",
            f"The folds give {whole.trust.fold_low:.3f} to {whole.trust.fold_high:.3f}. {most.label} varies most, "
            f"with a standard deviation of {most.split_sd:.3f}.",
        )
    if (correlation := found.correlations).homogeneity is not None:
        frequency = "undefined" if correlation.support is None else f"{correlation.support:.2f}"
        yield (
            "Homogeneous classes are easier to learn; frequency explains only part of it.",
            f"Rank correlation with class F1: {correlation.homogeneity:.2f} for homogeneity, "
            f"{frequency} for frequency.",
        )


def report(found: ClassFindings, page: AuditPage) -> Part:
    scored = [row for row in found.classes if row.f1 is not None]
    caption = (
        "Homogeneity is the share of similar sentences with the same label, also counted in other documents only. "
        "Gain is the F1 that twice the data should add, with its 90% interval. "
        "Split sd is the spread of F1 between folds. The best model is the best of the others for that class."
    )
    if (noisy := page.evidence.found(noise.NoiseFindings)) and noisy.noise_level:
        errors = "missed" if page.about.multi_label else "randomly wrong"
        caption += f" Noise drop is the F1 lost with {noisy.noise_level:.0%} of the labels {errors}."
    blocks = page.table("classes", caption, SHOWN, MAX_CLASSES) + page.files(LATEX) + page.figures("difficulty")
    answers = [answer(scored, page.about.multi_label)] if scored else []
    if failed := page.learning.main_failed:
        advice = " ".join(_advice([row for row in scored if row.verdict != UNKNOWN]))
        answers = [page.learning.cannot_tell(QUESTION, advice) for _ in answers]
    return Part(
        answers=answers,
        sections=[Section("classes", "The classes", blocks)],
        claims=[] if failed else list(_claims(found, page)),
        headlines={f"Class {row.label}": f"F1 {row.f1:.2f}, {row.verdict}" for row in scored},
    )


STUDY = Study(
    findings=ClassFindings,
    analyse=analyse,
    figures=draw,
    report=report,
    place=30,
    tables=("classes",),
    files=(LATEX,),
    reads=("scores",),
    fits_of=("split",),
    after=("homogeneity", "forecast", "noise", "compare", "suspects", "learning"),
)
