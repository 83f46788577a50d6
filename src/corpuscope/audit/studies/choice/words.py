from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.studies.choice import ChoiceFindings
from corpuscope.core.report.parts import Part


def report(found: ChoiceFindings, page: AuditPage) -> Part:
    if len(page.about.fold_names) == 1:
        return Part(methods="The model for new texts was chosen on a held-out part of the training rows.")
    return Part(methods="For new texts we kept the simplest model that the best one did not clearly beat.")
