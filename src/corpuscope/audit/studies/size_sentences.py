"""A size curve that adds random sentences in place of whole documents."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from corpuscope.audit.framework.study import Result, Study
from corpuscope.audit.framework.trial import Draw, Grid, Trial
from corpuscope.audit.stats.curves import Curve, mean_curve
from corpuscope.audit.studies import size
from corpuscope.core.report.parts import Part, Section

if TYPE_CHECKING:
    from corpuscope.audit.data.corpus import Corpus
    from corpuscope.audit.framework.evidence import Evidence
    from corpuscope.audit.framework.page import AuditPage
    from corpuscope.core.figures.style import Drawing

FIGURES = ("size_sentences", "size_sentences_by_class")


@dataclass(frozen=True)
class SentenceSizeFindings:
    curves: dict[str, Curve]


def lay_out(grid: Grid) -> list[Trial]:
    return grid.curve("size_sentences", size.steps(grid.config.size.points))


def by_sentences(corpus: Corpus, trial: Trial, seed: int) -> Draw | None:
    return size.grow(corpus, np.arange(len(corpus.labels)), trial, seed)


def analyse(evidence: Evidence) -> Result[SentenceSizeFindings]:
    return Result(SentenceSizeFindings({"size_sentences": mean_curve(evidence.table("overall"), "size_sentences")}))


def draw(found: SentenceSizeFindings, evidence: Evidence) -> Iterator[Drawing]:
    from corpuscope.audit.figures.curves import series_figures

    title = "as sentences are added"
    return series_figures(evidence, "size_sentences", FIGURES, title, size.READING, counts="Training sentences")


def report(found: SentenceSizeFindings, page: AuditPage) -> Part:
    return Part(
        sections=[Section("size", "More data", page.figures(*FIGURES))],
        methods="A further learning curve added sentences at random.",
    )


STUDY = Study(
    findings=SentenceSizeFindings,
    analyse=analyse,
    figures=draw,
    report=report,
    place=23,
    rests_on_main_model=True,
    trials=lay_out,
    series={"size_sentences": by_sentences},
    reads=("scores",),
)
