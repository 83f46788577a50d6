"""Label errors between similar classes: wrong labels follow the homogeneity matrix of the training rows."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from corpuscope.audit.framework.study import Result, Study
from corpuscope.audit.framework.trial import Draw, Grid, Trial
from corpuscope.audit.stats.curves import NoiseCurve, noise_curve
from corpuscope.audit.stats.homogeneity import homogeneity
from corpuscope.audit.studies import noise
from corpuscope.core.report.parts import Part, Section, text

if TYPE_CHECKING:
    from corpuscope.audit.data.corpus import Corpus
    from corpuscope.audit.framework.evidence import Evidence
    from corpuscope.audit.framework.page import AuditPage
    from corpuscope.core.figures.style import Drawing

NEIGHBOURS, QUERIES = 20, 2_000
FIGURES = ("noise_confusion", "noise_confusion_by_class")


@dataclass(frozen=True)
class ConfusionNoiseFindings:
    curves: dict[str, NoiseCurve]


def lay_out(grid: Grid) -> list[Trial]:
    return noise.noise_trials(grid, "noise_confusion")


def by_confusion(corpus: Corpus, trial: Trial, seed: int) -> Draw:
    def wrong(rows: np.ndarray, random: np.random.Generator) -> np.ndarray:
        labels, settings = corpus.labels[rows], {"neighbours": NEIGHBOURS, "seed": 0, "max_queries": QUERIES}
        matrix, _ = homogeneity(
            corpus.vectors[rows], labels, corpus.groups[rows], classes=corpus.distinct_labels, **settings
        )
        return confused_labels(labels, matrix, random)

    return noise.corrupt(corpus, trial, seed, wrong)


def confused_labels(labels: np.ndarray, matrix: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """For each label another one, drawn in proportion to its row of `matrix`."""
    odds = (np.nan_to_num(matrix) + 1e-9) * (1 - np.eye(len(matrix)))  # a class with no foreign neighbour: any
    cumulative = odds.cumsum(axis=1)
    cumulative /= cumulative[:, -1:]
    return (cumulative[labels] <= random.random((len(labels), 1))).sum(axis=1)


def analyse(evidence: Evidence) -> Result[ConfusionNoiseFindings]:
    curve = noise_curve(evidence.table("overall"), "noise_confusion")
    return Result(ConfusionNoiseFindings({"noise_confusion": curve}))


def draw(found: ConfusionNoiseFindings, evidence: Evidence) -> Iterator[Drawing]:
    from corpuscope.audit.figures.curves import series_figures

    return series_figures(evidence, "noise_confusion", FIGURES, "with errors between similar classes", noise.READING)


def report(found: ConfusionNoiseFindings, page: AuditPage) -> Part:
    sentence = found.curves["noise_confusion"].in_words("Errors between similar classes")
    return Part(
        sections=[Section("noise", noise.TITLE, text(sentence) + page.figures(*FIGURES))],
        methods="Wrong labels were also drawn in proportion to the labels of each class's nearest neighbours.",
    )


STUDY = Study(
    findings=ConfusionNoiseFindings,
    analyse=analyse,
    figures=draw,
    report=report,
    place=61,
    rests_on_main_model=True,
    trials=lay_out,
    series={"noise_confusion": by_confusion},
    reads=("scores",),
    needs=("noise",),
)
