"""The paper's third experiment: replace a share of the training and validation labels. Test labels never change."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from corpuscope.audit.framework.study import Result, Study
from corpuscope.audit.framework.trial import Draw, Grid, Trial
from corpuscope.audit.stats.curves import NoiseCurve, noise_curve
from corpuscope.core.report.parts import Answer, Claim, Part, Section, text
from corpuscope.core.report.words import percent, series

if TYPE_CHECKING:
    from corpuscope.audit.data.corpus import Corpus
    from corpuscope.audit.framework.evidence import Evidence
    from corpuscope.audit.framework.page import AuditPage
    from corpuscope.core.figures.style import Drawing

QUOTED_LEVEL = 0.3
READING = "The sooner a line drops, the more such errors cost. Test labels are never changed."
TITLE = "The cost of label errors"
# By series: the kind of error, and its two figures. Multi-label data has the last two.
KINDS = {
    "noise_random": ("Random errors", "fig5_noise_random", "fig6_noise_random_by_class"),
    "noise_consistent": ("Consistent errors", "fig7_noise_consistent", "fig8_noise_consistent_by_class"),
    "noise_missed": ("Missed labels", "noise_missed", "noise_missed_by_class"),
    "noise_spurious": ("Spurious labels", "noise_spurious", "noise_spurious_by_class"),
}


@dataclass(frozen=True)
class NoiseFindings:
    curves: dict[str, NoiseCurve]
    noise_level: float | None  # the level, of those that ran, at which each class's sensitivity is quoted


def noise_trials(grid: Grid, name: str) -> list[Trial]:
    """Every curve starts from the clean labels, which the split study's fit serves."""
    trials = grid.curve(name, [f"{level:.6g}" for level in sorted({0, *grid.config.noise.levels})])
    return [trial._replace(same_as="split") if trial.step == "0" else trial for trial in trials]


def lay_out(grid: Grid) -> list[Trial]:
    return [trial for name in series_for(bool(grid.entry.multi_label)) for trial in noise_trials(grid, name)]


def series_for(multi_label: bool) -> list[str]:
    return list(KINDS)[2:] if multi_label else list(KINDS)[:2]


def at_random(corpus: Corpus, trial: Trial, seed: int) -> Draw:
    def wrong(rows: np.ndarray, random: np.random.Generator) -> np.ndarray:
        return (corpus.labels[rows] + random.integers(1, corpus.classes, len(rows))) % corpus.classes

    return corrupt(corpus, trial, seed, wrong)


def consistently(corpus: Corpus, trial: Trial, seed: int) -> Draw:
    """Each label becomes the one before it, and the first becomes the last."""
    return corrupt(corpus, trial, seed, lambda rows, _: (corpus.labels[rows] - 1) % corpus.classes)


def corrupt(
    corpus: Corpus, trial: Trial, seed: int, wrong: Callable[[np.ndarray, np.random.Generator], np.ndarray]
) -> Draw:
    """No draw depends on the share, so each level's errors are contained in the next level's."""
    share, random = float(trial.step), trial.random(seed)
    train, test = corpus.splitter.nth(trial.fold)
    changed = random.permutation(len(train))[: round(share * len(train))]
    labels = corpus.labels[train]
    labels[changed] = wrong(train, random)[changed]
    return Draw(share, train, labels, test)


def missed(corpus: Corpus, trial: Trial, seed: int) -> Draw:
    return flip(corpus, trial, seed, present=True)


def spurious(corpus: Corpus, trial: Trial, seed: int) -> Draw:
    return flip(corpus, trial, seed, present=False)


def flip(corpus: Corpus, trial: Trial, seed: int, *, present: bool) -> Draw:
    """Each label is taken from a share of the rows that have it, or given to as many of those that lack it."""
    share, random = float(trial.step), trial.random(seed)
    train, test = corpus.splitter.nth(trial.fold)
    labels = corpus.for_models(corpus.labels[train])
    for column in labels.T:
        column[random.permutation(np.flatnonzero(column == present))[: round(share * column.sum())]] = not present
    return Draw(share, train, labels, test)


def analyse(evidence: Evidence) -> Result[NoiseFindings]:
    overall = evidence.table("overall")
    curves = {name: noise_curve(overall, name) for name in series_for(evidence.about.multi_label)}
    level = min(next(iter(curves.values())).x[1:], key=lambda x: abs(x - QUOTED_LEVEL), default=None)
    return Result(NoiseFindings(curves, level))


def draw(found: NoiseFindings, evidence: Evidence) -> Iterator[Drawing]:
    from corpuscope.audit.figures.curves import series_figures

    for name in found.curves:
        title = f"with {KINDS[name][0].lower().replace('errors', 'label errors')}"
        yield from series_figures(evidence, name, KINDS[name][1:], title, READING)


def _scores_at(curve: NoiseCurve, *levels: float) -> str:
    points = sorted({0, *map(curve.nearest, levels)})
    return "F1 is " + ", ".join(f"{curve.f1[at]:.3f} at {curve.x[at]:.0%}" for at in points) + "."


def _claims(random: NoiseCurve, consistent: NoiseCurve) -> list[Claim]:
    stable = "The score stays surprisingly stable until about 70% of the labels are randomly wrong."
    sooner = "Consistent errors hurt much sooner, visibly from about 25%."
    return [(stable, _scores_at(random, 0.5, 0.7)), (sooner, _scores_at(consistent, 0.25, 0.5))]


def report(found: NoiseFindings, page: AuditPage) -> Part:
    first, second = (curve.in_words(KINDS[name][0]) for name, curve in found.curves.items())
    levels = series([percent(level) for level in sorted(page.config.noise.levels)], 30)
    figures = page.figures(*(figure for name in found.curves for figure in KINDS[name][1:]))
    done = f"We replaced {levels} of the training labels, at random and consistently"
    if page.about.multi_label:
        done = f"We removed {levels} of each label's training rows from it, or added as many at random"
    return Part(
        answers=[] if page.ran("split") else [Answer("What do label errors cost?", first, second, "noise")],
        sections=[Section("noise", TITLE, text(first, second) + figures)],
        methods=f"{done}, and tested on {page.curve_folds}.",
        claims=[] if page.about.multi_label else _claims(*found.curves.values()),
    )


STUDY = Study(
    findings=NoiseFindings,
    analyse=analyse,
    figures=draw,
    report=report,
    place=60,
    rests_on_main_model=True,
    trials=lay_out,
    series={
        "noise_random": at_random,
        "noise_consistent": consistently,
        "noise_missed": missed,
        "noise_spurious": spurious,
    },
    reads=("scores",),
)
