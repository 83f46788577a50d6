from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.studies.together import TogetherFindings
from corpuscope.core.report.parts import Part, Section, text


def report(found: TogetherFindings, page: AuditPage) -> Part:
    sets = found.label_sets
    blocks = text(f"{sets.none:,} texts have no label, {sets.one:,} have one and {sets.several:,} have several.")
    return Part(
        sections=[Section("classes", "The classes", blocks + page.figures("cooccurrence"))],
        methods="A text could have any number of labels. Each label's threshold was chosen on training rows only.",
    )
