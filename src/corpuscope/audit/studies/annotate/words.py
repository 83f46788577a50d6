from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.studies.annotate import AnnotateFindings
from corpuscope.audit.studies.classes.words import QUESTION
from corpuscope.core.report.parts import Part, Section


def report(found: AnnotateFindings, page: AuditPage) -> Part:
    sentences = "Unlabelled sentences to annotate next: those that the model is least sure of."
    documents = (
        "Unlabelled documents, in a random order. Choosing whole documents by uncertainty did not reliably beat that."
    )
    blocks = page.table("annotate_sentences", sentences, most=30) + page.table("annotate_documents", documents, most=30)
    ranked = f"The {page.data.pool:,} unlabelled texts are ranked for annotation."
    return Part(
        sections=[Section("pool", "What to label next", [] if page.learning.all_failed else blocks)],
        cautions={QUESTION: ranked} if page.data.pool else {},
    )
