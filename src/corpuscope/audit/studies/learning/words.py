from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.studies.learning import Learning, LearningFindings
from corpuscope.core.report.parts import Answer, Part, Section, text
from corpuscope.core.report.words import series
from corpuscope.models import MODELS

QUESTION = "What can this audit tell?"


def answer(found: Learning) -> Answer:
    if found.all_failed:
        return Answer(QUESTION, "Cannot tell anything yet: the models learn nothing to rely on.", found.cause, "skill")
    if found.cause:
        headline = "Cannot tell much: only a row's place and neighbours predict its label, and its own text does not."
        return Answer(QUESTION, headline, found.cause, "skill")
    ours = [name for name in found.learned_by if name.partition(":")[0] in MODELS]
    best = max(ours, key=found.kappa.__getitem__, default="combined")
    detail = (
        f"Something can be learned here, as {series(found.learned_by)} showed. The likely cause is an encoder that "
        f"does not suit these texts, or too few rows for this model. Run again with --model {best}."
    )
    return Answer(
        QUESTION, "Little, until you change the model: the main one does no better than chance.", detail, "skill"
    )


def report(found: LearningFindings, page: AuditPage) -> Part:
    if not (learning := found.learning).main_failed:
        return Part()
    blocks = text(
        "Cohen's kappa between held-out predictions and the labels is 0 by chance, and 1 if they always agree.",
        f"It is {series([f'{kappa:z.2f} for {name}' for name, kappa in learning.kappa.items()], 10)}.",
        "A model is relied on if its kappa is clearly above chance, if it had more than a few rows of most classes,",
        "and if the texts do not predict the labels of nearby rows better than their own.",
    )
    return Part(
        answers=[answer(learning)] * (not page.voice.learned or bool(learning.cause)),
        sections=[Section("skill", "What the models learned", blocks)],
        methods=(
            f"The model {page.main} failed a test of whether its predictions follow the labels, so "
            "its scores say nothing."
        ),
    )
