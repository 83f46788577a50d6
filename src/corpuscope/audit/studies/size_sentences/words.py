from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.studies.size_sentences import SENTENCE_FIGURES, SentenceSizeFindings
from corpuscope.core.report.parts import Part, Section


def report(found: SentenceSizeFindings, page: AuditPage) -> Part:
    return Part(
        sections=[Section("size", "More data", page.figures(*SENTENCE_FIGURES))],
        methods="A further learning curve added sentences at random.",
    )
