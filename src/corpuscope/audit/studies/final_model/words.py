from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.studies.compare.words import TITLE
from corpuscope.audit.studies.final_model import FinalFindings
from corpuscope.core.report.parts import Part, Section, text


def report(found: FinalFindings, page: AuditPage) -> Part:
    blocks = text(
        f"The model {found.final_model} was chosen and trained again without your test set."
        if found.test_set_kept_out
        else f"The model {found.final_model} scored highest of those trained here, and was trained again on all rows.",
        "To label new files with it, run in this report's folder:",
        f"corpuscope predict {page.path()} FILE --out predicted.csv",
    )
    if page.learning.all_failed:
        blocks = text(
            f"The saved model ({found.final_model}) learned nothing to rely on. Do not label new files with it."
        )
    return Part(sections=[Section("models", TITLE, blocks)])
