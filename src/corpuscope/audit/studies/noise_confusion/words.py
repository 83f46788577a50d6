from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.studies.noise.words import TITLE, in_words
from corpuscope.audit.studies.noise_confusion import CONFUSION_FIGURES, ConfusionNoiseFindings
from corpuscope.core.report.parts import Part, Section, text


def report(found: ConfusionNoiseFindings, page: AuditPage) -> Part:
    sentence = in_words(found.curves["noise_confusion"], "Errors between similar classes")
    return Part(
        sections=[Section("noise", TITLE, text(sentence) + page.figures(*CONFUSION_FIGURES))],
        methods="Wrong labels were also drawn in proportion to the labels of each class's nearest neighbours.",
    )
