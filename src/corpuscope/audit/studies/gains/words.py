from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.studies.gains import GainFindings, Step, best_of
from corpuscope.core.report.parts import Answer, Part, Section, text
from corpuscope.core.report.words import count, hours
from corpuscope.models import MODELS

QUESTION = "What should I do next?"
ROWS_AN_HOUR = 100


def _action(best: Step, page: AuditPage) -> tuple[str, str]:
    """What to do, and how to start."""
    if best.step == "documents":
        ranked = " `corpuscope review` offers your unlabelled texts." * bool(page.data.pool)
        return f"label as many {page.about.unit} again", f"Add them to your data, and run the audit again.{ranked}"
    if best.step == "labels":
        sheet = page.sheet_names["review"]
        return (
            "check the doubtful labels",
            f"Run `corpuscope review`, or fill in {sheet} and pass it back with --corrections.",
        )
    if best.model.partition(":")[0] in MODELS:
        return (
            f"leave `{page.voice.model}` for `{best.model}`",
            "Run the audit again without naming a model. `corpuscope predict` uses the best one already.",
        )
    how = f"Add --model {best.model} to see every answer for it." * (best.model in page.config.estimators)
    return (
        f"use your own `{best.model}`",
        f"`corpuscope predict` uses `{page.voice.model}`, so label new texts with your own code. {how}",
    )


def answer(page: AuditPage) -> Answer:
    voice = page.voice
    others = [f"{step.name}: {step.gain.in_words('+')}." for step in voice.gains if step is not best_of(voice.gains)]
    if not (best := best_of(voice.gains)):
        use = (
            f"To label new texts, run `corpuscope predict {page.path()} FILE --out predicted.csv` "
            "in this report's folder."
        )
        why = "Nothing would raise the score much" if voice.gains or voice.is_at_ceiling else "No step was measured"
        cleaner = "Checking those still gives you cleaner data." * any(step.step == "labels" for step in voice.gains)
        return Answer(QUESTION, f"{why}: use the model as it is.", " ".join([use, *others, cleaner]).strip(), "next")
    action, start = _action(best, page)
    gain = f"{'The last doubling added' if best.is_past else 'That should add'} {best.gain.in_words('+')} to the score."
    cost = f"It means reading {count(best.rows, 'row')}, {hours(best.rows / ROWS_AN_HOUR)} at {ROWS_AN_HOUR} an hour."
    headline = (
        f"{action[0].upper()}{action[1:]}." if best.is_sure else f"Perhaps {action}, though the gain is not sure."
    )
    return Answer(
        QUESTION,
        headline,
        " ".join([gain, cost if best.rows else "It needs no reading.", start.strip(), *others]),
        "next",
    )


def report(found: GainFindings, page: AuditPage) -> Part:
    voice = page.voice
    if not (voice.learned or voice.gains):
        return Part(answers=[page.cannot_tell(QUESTION)])
    kinds = {step.step for step in voice.gains}
    blocks = text(
        f"Each gain is in the weighted F1 of `{voice.model}`.",
        "That from more data is a forecast, with a 90% interval." * ("documents" in kinds),
        (
            "That from corrections is rough: it is what the model loses when as many further training labels are made "
            "wrong as are now in strong doubt. Its interval reaches up to all the disputed ones."
        )
        * ("labels" in kinds),
        "That from another model is paired on the same rows, with a 95% interval." * ("model" in kinds),
    )
    figure = page.figures("recommended_gains" if voice.is_recommended else "gains")
    return Part(answers=[answer(page)], lead=figure, sections=[Section("next", "The next step", blocks)])
