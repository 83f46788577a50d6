"""How the labels of multi-label data occur together."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from corpuscope.audit.framework.study import Result, Study
from corpuscope.core.report.parts import Part, Section, text

if TYPE_CHECKING:
    from corpuscope.audit.framework.evidence import Evidence
    from corpuscope.audit.framework.page import AuditPage
    from corpuscope.core.figures.style import Drawing


@dataclass(frozen=True)
class LabelSets:
    none: int  # rows
    one: int
    several: int


@dataclass(frozen=True)
class TogetherFindings:
    label_sets: LabelSets


def analyse(evidence: Evidence) -> Result[TogetherFindings]:
    import pandas as pd

    truth, classes = evidence.labelled.truth.astype(float), evidence.about.classes
    both, labels = truth.T @ truth, truth.sum(axis=1)
    table = pd.MultiIndex.from_product([classes, classes], names=["label", "other"]).to_frame(index=False)
    table = table.assign(rows=both.ravel().astype(int), share=(both / np.maximum(both.diagonal(), 1)[:, None]).ravel())
    found = LabelSets((labels == 0).sum(), (labels == 1).sum(), (labels > 1).sum())
    return Result(TogetherFindings(found), {"cooccurrence": table})


def draw(found: TogetherFindings, evidence: Evidence) -> Iterator[Drawing]:
    from corpuscope.audit.figures.classes import matrix_figure
    from corpuscope.audit.figures.curves import MAX_CLASS_ROWS
    from corpuscope.core.figures.style import Drawing

    table = evidence.table("cooccurrence")
    shown = table[table.label == table.other].nlargest(MAX_CLASS_ROWS, "rows").sort_index().label
    grid = 100 * table[table.label != table.other].pivot_table("share", "label", "other").reindex(
        index=shown, columns=shown
    )
    figure = matrix_figure(grid, rows="Of the rows with", columns="Also have", scale="% of the rows")
    caption = "Read along a row: of the texts with this label, the percentage that also have each other one."
    yield Drawing("cooccurrence", "Labels that occur together", caption, figure)


def report(found: TogetherFindings, page: AuditPage) -> Part:
    sets = found.label_sets
    blocks = text(f"{sets.none:,} texts have no label, {sets.one:,} have one and {sets.several:,} have several.")
    return Part(
        sections=[Section("classes", "The classes", blocks + page.figures("cooccurrence"))],
        methods="A text could have any number of labels. Each label's threshold was chosen on training rows only.",
    )


STUDY = Study(
    findings=TogetherFindings,
    analyse=analyse,
    figures=draw,
    report=report,
    place=31,
    tables=("cooccurrence",),
    only_with="multi_label",
)
