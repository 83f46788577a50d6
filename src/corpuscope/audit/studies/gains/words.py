from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.studies import compare, forecast
from corpuscope.audit.studies.compare.words import TITLE
from corpuscope.audit.studies.gains import GainFindings, Step
from corpuscope.core.report.parts import Answer, Part, Section, text
from corpuscope.core.report.words import series
from corpuscope.models import MODELS

QUESTION = "More data or a better model?"


def _advice(best: Step, page: AuditPage) -> tuple[str, str]:
    """The headline, and what to type."""
    compared, adds = page.evidence.found(compare.CompareFindings), f"{best.gain.value:.3f}"
    if best.step == "documents":
        return f"Label more {page.about.unit}.", "Add them to your data, and run the audit again."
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
        return Part(answers=[page.cannot_tell(QUESTION)] if page.learning.main_failed else [])
    kinds = {step.step for step in found.gains}
    blocks = text(
        "The gain from more data has a 90% interval, and holds for the main model." * ("documents" in kinds),
        (
            "That from corrections is rough: it is what the main model loses when as many further training labels "
            "are made wrong as are now in strong doubt. Its interval reaches up to all the disputed ones."
        )
        * ("labels" in kinds),
    )
    return Part(answers=[answer(found, page)], lead=page.figures("gains"), sections=[Section("models", TITLE, blocks)])
