"""Does pooling sources help? The main model learns from each source alone, and is tested on every one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from corpuscope import models
from corpuscope.audit.framework.study import Result, Study
from corpuscope.audit.framework.trial import Draw
from corpuscope.audit.stats.trust import Estimate, Tested, estimate
from corpuscope.core.report.parts import Answer, Part, Section
from corpuscope.core.report.words import series

if TYPE_CHECKING:
    from corpuscope.audit.framework.evidence import Evidence
    from corpuscope.audit.framework.page import AuditPage
    from corpuscope.core.figures.style import Drawing

ALL = "all"


@dataclass(frozen=True)
class SourceRow:
    source: str
    rows: int  # that were tested
    pooled: Estimate  # F1 after training on all sources
    gain: Estimate | None  # over training on this one alone


@dataclass(frozen=True)
class SourceFindings:
    sources: list[SourceRow]


def _trained_on(evidence: Evidence, chosen: np.ndarray, pooled: Tested) -> tuple[Tested, np.ndarray]:
    """What the main model says of the test rows after learning from `chosen` rows, and in which folds it had any."""
    from corpuscope.audit.framework.fitting import run_draw

    corpus, model = evidence.corpus, models.load(evidence.learners[0].model)
    predicted, trained = pooled.predicted.copy(), np.zeros(len(pooled.rows), bool)
    for fold, (train, test) in enumerate(corpus.splitter.split()):
        if len(train := train[chosen[train]]):
            random = np.random.default_rng([evidence.config.seed, 2, fold])
            outcome = run_draw(corpus, Draw(0, train, corpus.labels[train], test), model, evidence.config, random)
            predicted[0, pooled.folds == fold], trained[pooled.folds == fold] = outcome.predicted, True
    return Tested(pooled.rows, pooled.folds, predicted), trained


def analyse(evidence: Evidence) -> Result[SourceFindings]:
    import pandas as pd

    from corpuscope.audit.data.labels.spelling import in_order

    source, truth, groups = evidence.rows.source.to_numpy(), evidence.truth, evidence.corpus.groups
    pooled, classes = (
        Tested.by([fit for fit in evidence.fits if fit.seed == evidence.config.seed]),
        len(evidence.about.classes),
    )
    if truth.ndim == 2:  # F1 is undefined for a source whose test rows have no label
        labelled = np.unique(source[pooled.rows][truth[pooled.rows].any(axis=1)])
    else:
        labelled = np.unique(source[pooled.rows])
    tests = {name: source[pooled.rows] == name for name in in_order(labelled)}
    everything = f"{ALL} sources" if ALL in source else ALL
    fits = {everything: (pooled, np.ones(len(pooled.rows), bool))}
    fits |= {name: _trained_on(evidence, source == name, pooled) for name in in_order(set(source))}
    cells = [
        (train, test, np.nanmean(tested.only(kept).scores(truth, classes)) if kept.any() else np.nan)
        for train, (tested, trained) in fits.items()
        for test, kept in ((test, own & trained) for test, own in tests.items())
    ]
    rows = []
    for name, own in tests.items():
        alone, kept = fits[name][0], own & fits[name][1]
        gain = estimate(pooled.only(kept), truth, groups, classes, against=alone.only(kept)) if kept.any() else None
        rows.append(SourceRow(name, own.sum(), estimate(pooled.only(own), truth, groups, classes), gain))
    return Result(SourceFindings(rows), {"sources": pd.DataFrame(cells, columns=["train", "test", "weighted_f1"])})


def draw(found: SourceFindings, evidence: Evidence) -> Iterator[Drawing]:
    from corpuscope.audit.figures.classes import matrix_figure
    from corpuscope.core.figures.style import Drawing

    table = evidence.table("sources")
    grid = table.pivot_table("weighted_f1", "train", "test", sort=False, dropna=False)
    caption = "Down a column, the source that is tested stays the same. The top row learns from all sources together."
    figure = matrix_figure(grid, rows="Trained on", columns="Tested on", scale="Weighted F1", top=1)
    yield Drawing("sources", "Training on one source and testing on another", caption, figure)


def answer(rows: list[SourceRow]) -> Answer:
    helped = [row.source for row in rows if row.gain and row.gain.low is not None and row.gain.low > 0]
    hurt = [row.source for row in rows if row.gain and row.gain.high is not None and row.gain.high < 0]
    said = [f"It {verb} {series(names, 3)}." for verb, names in (("helps", helped), ("hurts", hurt)) if names]
    has_intervals = any(row.gain and row.gain.low is not None for row in rows)
    otherwise = "It makes no clear difference." if has_intervals else "Too little of each source was tested to tell."
    weakest, best = (extreme(rows, key=lambda row: row.pooled.value) for extreme in (min, max))
    lowest, highest = (f"{row.pooled.value:.3f} for {row.source}" for row in (weakest, best))
    detail = f"Pooled, F1 runs from {lowest} to {highest}."
    if gains := [row.gain.value for row in rows if row.gain]:
        detail += f" Pooling adds {min(gains):+.3f} to {max(gains):+.3f} to what a source reaches alone."
    return Answer("Does pooling the sources help?", " ".join(said) or otherwise, detail, "sources")


def report(found: SourceFindings, page: AuditPage) -> Part:
    import pandas as pd

    from corpuscope.core.report.blocks import table

    frame = pd.DataFrame(
        {"source": row.source, "test rows": row.rows, "F1 when pooled": row.pooled.in_words()}
        | {"gain from pooling": row.gain.in_words("+") if row.gain else ""}
        for row in found.sources
    )
    caption = "Scores by source, with 95% intervals. The gain is over a model that learns from that source alone."
    blocks = table(frame, caption, name="by_source", link=page.link("sources.csv")) + page.figures("sources")
    return Part(
        answers=[answer(found.sources)],
        sections=[Section("sources", "The sources", blocks)],
        methods="We also trained on each source alone, within the same splits, and tested on every source.",
    )


STUDY = Study(
    findings=SourceFindings,
    analyse=analyse,
    figures=draw,
    report=report,
    place=47,
    rests_on_main_model=True,
    tables=("sources",),
    reads=("vectors",),
    fits_of=("split",),
    trains=True,
    only_with="source",
    needs=("split",),
    memory_mb=(600, 10),
    minutes=(15, 0.5),
)
