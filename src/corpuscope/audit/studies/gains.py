"""More data, a better model or cleaner labels? The three gains side by side, and the step that pays most."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from corpuscope.audit.framework.study import Result, Study
from corpuscope.audit.stats.trust import Estimate
from corpuscope.audit.studies import compare, forecast, noise, suspects
from corpuscope.audit.studies.learning import learning_of
from corpuscope.core.report.parts import Answer, Part, Section, text
from corpuscope.core.report.words import series
from corpuscope.models import MODELS

if TYPE_CHECKING:
    from corpuscope.audit.framework.evidence import Evidence
    from corpuscope.audit.framework.page import AuditPage
    from corpuscope.core.figures.style import Drawing

QUESTION = "More data or a better model?"


@dataclass(frozen=True)
class Step:
    step: Literal["documents", "model", "labels"]
    name: str
    gain: Estimate  # in weighted F1


@dataclass(frozen=True)
class GainFindings:
    gains: list[Step]

    @property
    def best(self) -> Step | None:
        """The largest gain among those whose interval lies above zero."""
        sure = [step for step in self.gains if step.gain.low is not None and step.gain.low > 0]
        return max(sure, key=lambda step: step.gain.value, default=None)


def _documents(evidence: Evidence) -> Iterator[Step]:
    if not (found := evidence.found(forecast.ForecastFindings)):
        return
    outlook, unit = found.forecast, evidence.about.unit
    if outlook.trusted and (doubled := outlook.doubled) and (now := outlook.now) is not None:
        yield Step("documents", f"Twice the {unit}", Estimate(doubled.f1 - now, doubled.low - now, doubled.high - now))
    elif last := outlook.last_doubling:
        yield Step("documents", f"The last doubling of the {unit}", Estimate(last.gain, last.gain_low, last.gain_high))


def _model(evidence: Evidence) -> Iterator[Step]:
    if (found := evidence.found(compare.CompareFindings)) and (best := found.best_other):
        yield Step("model", f"The best other model ({best.model})", best.gain)


def _labels(evidence: Evidence) -> Iterator[Step]:
    from corpuscope.audit.stats.curves import cost_of_errors

    doubted, noisy = evidence.found(suspects.SuspectFindings), evidence.found(noise.NoiseFindings)
    exhausted = doubted and doubted.reviewed and doubted.reviewed.pays is False
    if doubted and doubted.labels_judged and not exhausted and noisy and noisy.noise_level:
        truth = evidence.labelled.truth
        labels = max(1, int(truth.sum()) if evidence.about.multi_label else len(truth))
        shares = doubted.suspects.strong / labels, doubted.suspects.disputed / labels
        yield Step(
            "labels",
            "Correcting the doubtful labels",
            cost_of_errors(evidence.table("overall"), list(noisy.curves), *shares),
        )


def analyse(evidence: Evidence) -> Result[GainFindings]:
    if (learning := learning_of(evidence)).main_failed:  # the other two gains are the main model's
        return Result(GainFindings([] if learning.all_failed else list(_model(evidence))))
    return Result(GainFindings([*_documents(evidence), *_model(evidence), *_labels(evidence)]))


def draw(found: GainFindings, evidence: Evidence) -> Iterator[Drawing]:
    from corpuscope.audit.figures.models import gains_figure

    if found.gains:
        yield gains_figure({step.name: step.gain for step in found.gains}, found.best.name if found.best else None)


def _advice(best: Step, page: AuditPage) -> tuple[str, str]:
    """The headline, and what to type."""
    compared, adds = page.evidence.found(compare.CompareFindings), f"{best.gain.value:.3f}"
    if best.step == "documents":
        folds = page.path(page.sheet_names["folds_csv"])
        again = "" if page.about.split in ("column", "test files") else f", giving this run's {folds} as --folds-from"
        return f"Label more {page.about.unit}.", f"Add them to your data, and run the audit again{again}."
    if best.step == "labels":
        return (
            "Correct the doubtful labels.",
            f"Fill in {page.sheet_names['review']}, and pass it back with --corrections.",
        )
    assert compared and compared.best_other
    if (model := compared.best_other.model) == "yours":
        return f"Keep your own model: it adds {adds} to F1.", "The other answers describe a weaker model."
    kind = MODELS[model.partition(":")[0]].in_short
    return f"Use a better model: {model} adds {adds} to F1.", (
        f"That model {kind}. Add --model {model} to see every answer for it, or label new files with it "
        "from this report's folder: "
        f"corpuscope predict {page.path()} FILE --out predicted.csv (FILE holds the texts)."
    )


def answer(found: GainFindings, page: AuditPage) -> Answer:
    gains = " ".join(f"{step.name}: {step.gain.in_words('+')}." for step in found.gains)
    largest = max(found.gains, key=lambda step: step.gain.value)
    if largest.gain.low is None and largest.gain.value > 0:
        headline, command = _advice(largest, page)
        unsure = f"Too few {page.about.unit} were tested to be sure of this."
        return Answer(
            QUESTION, f"Perhaps: {headline[0].lower()}{headline[1:]}", f"{unsure} {command} {gains}", "models"
        )
    if not (best := found.best):
        return Answer(QUESTION, "No step is sure to raise the score.", gains, "models")
    headline, command = _advice(best, page)
    ahead = page.evidence.found(forecast.ForecastFindings)
    if best.step == "documents" and ahead and not ahead.forecast.trusted:  # a past gain promises no further one
        headline = f"Perhaps: {headline[0].lower()}{headline[1:]}"
    rivals = [step for step in found.gains if step is not best and step.gain.value > (best.gain.low or 0)]
    close = (
        f"It is not clearly ahead of {series([step.name[0].lower() + step.name[1:] for step in rivals])}."
        if rivals
        else ""
    )
    return Answer(QUESTION, headline, " ".join(filter(None, [command, gains, close])), "models")


def report(found: GainFindings, page: AuditPage) -> Part:
    if not found.gains:
        return Part(answers=[page.learning.cannot_tell(QUESTION)] if page.learning.main_failed else [])
    kinds = {step.step for step in found.gains}
    blocks = text(
        "The gain from more data has a 90% interval, and holds for the main model." * ("documents" in kinds),
        (
            "That from corrections is rough: it is what the main model loses when as many further training labels "
            "are made wrong as are now in strong doubt. Its interval reaches up to all the disputed ones."
        )
        * ("labels" in kinds),
    )
    return Part(
        answers=[answer(found, page)], lead=page.figures("gains"), sections=[Section("models", compare.TITLE, blocks)]
    )


STUDY = Study(
    findings=GainFindings,
    analyse=analyse,
    figures=draw,
    report=report,
    place=10,
    reads=("scores",),
    after=("compare", "forecast", "noise", "suspects", "learning"),
)
