"""The paper's first experiment: train on more and more documents. Each training set contains the one before it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from corpuscope.audit import paper
from corpuscope.audit.framework.study import Result, Study
from corpuscope.audit.framework.trial import Draw, Grid, Trial
from corpuscope.audit.stats.curves import Curve, mean_curve
from corpuscope.core.report.parts import Answer, Claim, Part, Section
from corpuscope.core.report.words import series

if TYPE_CHECKING:
    from corpuscope.audit.data.corpus import Corpus
    from corpuscope.audit.framework.evidence import Evidence
    from corpuscope.audit.framework.page import AuditPage
    from corpuscope.core.figures.style import Drawing

# A log-spaced grid spans this ratio. Smaller training sets say little about the next doubling.
GRID_SPAN = 100
READING = "A line that still climbs at the right would gain from more data."


@dataclass(frozen=True)
class SizeFindings:
    curves: dict[str, Curve]


def steps(points: int) -> list[str]:
    return [f"{step}of{points}" for step in range(1, points + 1)]


def lay_out(grid: Grid) -> list[Trial]:
    return grid.curve("size", steps(min(grid.config.size.points, grid.training_documents or grid.config.size.points)))


def size_grid(largest: int, points: int) -> list[int]:
    """Every count up to `largest` if `points` allows, else `points` distinct log-spaced counts."""
    if largest <= points:
        return list(range(1, largest + 1))
    grid = [max(1, largest // GRID_SPAN)]
    for left in range(points - 1, 0, -1):
        grid.append(max(grid[-1] + 1, round(grid[-1] * (largest / grid[-1]) ** (1 / left))))
    return grid


def by_documents(corpus: Corpus, trial: Trial, seed: int) -> Draw | None:
    return grow(corpus, corpus.groups, trial, seed)


def grow(corpus: Corpus, units: np.ndarray, trial: Trial, seed: int) -> Draw | None:
    """A step past the last count has nothing to do. The user's validation rows serve every step."""
    step, points = map(int, trial.step.split("of"))
    validation = corpus.splitter.validation
    available = [np.unique(units[np.setdiff1d(train, validation)]) for train, _ in corpus.splitter.split()]
    grid = size_grid(min(map(len, available)), points)
    if step > len(grid):
        return None
    train, test = corpus.splitter.nth(trial.fold)
    chosen = trial.random(seed).permutation(available[trial.fold])[: grid[step - 1]]
    train = train[np.isin(units[train], chosen) | np.isin(train, validation)]
    return Draw(grid[step - 1], train, corpus.labels[train], test)


def analyse(evidence: Evidence) -> Result[SizeFindings]:
    return Result(SizeFindings({"size": mean_curve(evidence.table("overall"), "size")}))


def draw(found: SizeFindings, evidence: Evidence) -> Iterator[Drawing]:
    from corpuscope.audit.figures.curves import series_figures

    unit, names = evidence.about.unit, ("fig1_size", "fig2_size_by_class")
    return series_figures(evidence, "size", names, f"as {unit} are added", READING, counts=f"Training {unit}")


def _claims(curve: Curve, page: AuditPage) -> Iterator[Claim]:
    studied, half, unit = paper.studied(page.evidence.table("labels")), curve.nearest(curve.x[-1] / 2), page.about.unit
    yield (
        paper.SIZE_TREND.get(studied, "How much more data helps differs between data sets."),
        f"F1 is {curve.f1[half]:.3f} with {curve.x[half]:,.0f} and {curve.f1[-1]:.3f} with {curve.x[-1]:,.0f} "
        f"training {unit}.",
    )
    if studied:
        early, late = paper.EARLY_AND_LATE[studied]
        few, scores = curve.x[curve.nearest(curve.x[-1] / 4)], page.evidence.table("scores")
        by_class = scores[scores.study == "size"].pivot_table("f1", "label", "x")
        moves = {name: f"{row[few]:.2f} to {row[curve.x[-1]]:.2f}" for name, row in by_class.iterrows()}
        yield (
            f"{series(early)} are learnt from few documents. More are needed for {series(late)}.",
            f"F1 from {few:,.0f} to {curve.x[-1]:,.0f} training {unit}: {paper.for_each(early + late, moves)}.",
        )


def report(found: SizeFindings, page: AuditPage) -> Part:
    curve, unit = found.curves["size"], page.about.unit
    answer = Answer(
        "What does size bring?",
        f"F1 goes from {curve.f1[0]:.3f} to {curve.f1[-1]:.3f}.",
        f"That is from {curve.x[0]:,.0f} to {curve.x[-1]:,.0f} training {unit}.",
        "size",
    )
    return Part(
        answers=[] if page.ran("forecast") else [answer],
        sections=[Section("size", "More data", page.figures("fig1_size", "fig2_size_by_class"))],
        methods=f"Learning curves used nested training sets, tested on {page.curve_folds}.",
        claims=list(_claims(curve, page)),
    )


STUDY = Study(
    findings=SizeFindings,
    analyse=analyse,
    figures=draw,
    report=report,
    place=21,
    rests_on_main_model=True,
    trials=lay_out,
    series={"size": by_documents},
    reads=("scores",),
)
