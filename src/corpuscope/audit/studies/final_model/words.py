from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.studies.compare.words import TITLE
from corpuscope.audit.studies.final_model import FinalFindings
from corpuscope.core.report.parts import Part, Section, text


def report(found: FinalFindings, page: AuditPage) -> Part:
    rows = "without your test set" if found.test_set_kept_out else "on all rows"
    blocks = text(
        f"The model `{found.final_model}` is the simplest of ours that none clearly beats, and "
        f"was trained again {rows}.",
        f"To label new files with it, run `corpuscope predict {page.path()} FILE --out predicted.csv` "
        "in this report's folder.",
    )
    if page.learning.all_failed:
        blocks = text(
            f"The saved model (`{found.final_model}`) learned nothing to rely on. Do not label new files with it."
        )
    return Part(sections=[Section("models", TITLE, blocks)])
