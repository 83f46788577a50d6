from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.studies.baselines import BaselineFindings
from corpuscope.audit.studies.compare.words import TITLE
from corpuscope.core.report.parts import Part, Section


def report(found: BaselineFindings, page: AuditPage) -> Part:
    caption = "What guessing scores" + ", and what a person does" * (found.baselines.annotator is not None)
    return Part(sections=[Section("models", TITLE, page.table("baselines", f"{caption}."))])
