from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.studies.classes.words import class_blocks
from corpuscope.audit.studies.forecast.words import backtest_blocks
from corpuscope.audit.studies.recommended import RecommendedFindings
from corpuscope.audit.studies.split.words import score_blocks
from corpuscope.core.report.parts import Part, Section


def report(found: RecommendedFindings, page: AuditPage) -> Part:
    """Its answers come through `page.voice`."""
    model, of = found.recommended, f" of `{found.recommended.model}`"
    more = backtest_blocks(model.forecast) + page.figures("recommended_forecast") if model.forecast else []
    sections = [
        Section("own-trust", f"The score{of}", score_blocks(model.trust, page)),
        Section("own-size", f"More data for `{model.model}`", more),
        Section("own-classes", f"The classes{of}", class_blocks(page, "recommended/classes")),
    ]
    said = (
        f"Unless stated otherwise, the score ({model.trust.score.in_words()}), forecast and verdicts "
        f"are those of {model.model}."
    )
    return Part(sections=sections if page.voice.is_recommended else [], methods=said * page.voice.is_recommended)
