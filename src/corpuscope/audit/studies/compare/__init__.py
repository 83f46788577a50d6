"""Would another model do better? Each is trained on the same folds, and compared row by row with the main one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from corpuscope.audit.framework.study import Result, Study
from corpuscope.audit.framework.trial import Grid, Trial
from corpuscope.audit.stats.trust import Estimate
from corpuscope.core.report.parts import Part, Section, text
from corpuscope.core.report.words import series
from corpuscope.models import MODELS

if TYPE_CHECKING:
    from corpuscope.audit.framework.evidence import Evidence
    from corpuscope.audit.framework.page import AuditPage
    from corpuscope.core.figures.style import Drawing

TITLE = "Models compared"
LATEX = "comparison.tex"


@dataclass(frozen=True)
class ModelRow:
    model: str
    weighted_f1: float
    low: float | None
    high: float | None
    macro_f1: float
    difference: float  # from the main model
    difference_low: float | None
    difference_high: float | None
    micro_f1: float | None = None
    note: str = ""

    @property
    def gain(self) -> Estimate:
        return Estimate(self.difference, self.difference_low, self.difference_high)


@dataclass(frozen=True)
class CompareFindings:
    comparison: list[ModelRow]  # the main model comes first

    @property
    def best_other(self) -> ModelRow | None:
        return max(self.comparison[1:], key=lambda row: row.weighted_f1, default=None)


def lay_out(grid: Grid) -> list[Trial]:
    return [Trial("split", "all", fold, model=model) for model in grid.compared for fold in grid.folds]


def analyse(evidence: Evidence) -> Result[CompareFindings]:
    from corpuscope.audit.studies.compare import comparison
    from corpuscope.core.write.latex import latex_table

    models = list(comparison.entrants(evidence))
    table = comparison.comparison_table(models, evidence)
    rows = [ModelRow(**row, note=model.note) for row, model in zip(table.to_dict("records"), models, strict=True)]
    tables = {
        "comparison": table,
        "comparison_by_class": comparison.class_comparison(models, evidence),
        "predictions": comparison.prediction_table(models, evidence),
        "confusion": comparison.confusion_table(models, evidence),
    }
    intervals = {"weighted_f1": ("low", "high"), "difference": ("difference_low", "difference_high")}
    latex = latex_table(table, intervals, evidence.about.notice)
    return Result(CompareFindings(rows), tables, files={LATEX: latex})


def draw(found: CompareFindings, evidence: Evidence) -> Iterator[Drawing]:
    from corpuscope.audit.figures.models import confusion_figure

    table, best = evidence.table("confusion"), max(found.comparison, key=lambda row: row.weighted_f1)
    for name, model in zip(
        ("confusion", "confusion_best"), dict.fromkeys([found.comparison[0].model, best.model]), strict=False
    ):
        yield confusion_figure(name, model, table[table.model == model], evidence.about.classes)


def _methods(found: CompareFindings, page: AuditPage) -> str:
    main = page.config.model.partition(":")[0]
    kinds = dict.fromkeys(row.model.partition(":")[0] for row in found.comparison[1:])
    others = [
        f"{kind} ({MODELS[kind].description.format(config=page.config)})"
        if kind in MODELS
        else "our own model's held-out predictions"
        for kind in kinds
        if kind != main
    ]
    others += [
        f"the same classifier with another encoder ({row.model})"
        for row in found.comparison[1:]
        if row.model.partition(":")[0] == main
    ]
    if not others:
        return ""
    return (
        f"On the same test rows we compared it with {series(others, 20)}, with one seed each. Differences are "
        "paired, and their 95% intervals are made like those of the scores."
    )


def report(found: CompareFindings, page: AuditPage) -> Part:
    main, kinds = found.comparison[0].model, {row.model.partition(":")[0] for row in found.comparison}
    caption = (
        f"Each model's F1 with its 95% interval, from one training seed. The difference is from {main}, on the same "
        "rows; where its interval lies above zero, the model is better. "
        + " ".join(f"The model {kind} {MODELS[kind].in_short}." for kind in MODELS if kind in kinds)
    )
    blocks = page.table("comparison", caption) + text(*(row.note for row in found.comparison))
    blocks += page.files(LATEX, "comparison_by_class.csv", "predictions.csv", "confusion.csv")
    return Part(
        sections=[Section("models", TITLE, blocks + page.figures("confusion", "confusion_best"))],
        methods=_methods(found, page),
        headlines={f"F1 of {row.model}": f"{row.weighted_f1:.3f}" for row in found.comparison[1:]},
    )


STUDY = Study(
    findings=CompareFindings,
    analyse=analyse,
    figures=draw,
    report=report,
    place=45,
    trials=lay_out,
    tables=("comparison", "comparison_by_class", "predictions", "confusion"),
    files=(LATEX,),
    reads=("predictions",),
    fits_of=("split", "compare"),
    needs=("split", "gains", "final_model"),
)
