from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.studies.compare import LATEX, CompareFindings
from corpuscope.core.report.parts import Part, Section, text
from corpuscope.core.report.words import series
from corpuscope.models import MODELS

TITLE = "Models compared"


def _methods(found: CompareFindings, page: AuditPage) -> str:
    main = page.config.main_model.partition(":")[0]
    kinds = dict.fromkeys(row.model.partition(":")[0] for row in found.comparison[1:])
    others = [
        f"{kind} ({page.config.described(kind, multi_label=page.about.multi_label)})"
        if kind in MODELS
        else f"our own {kind}" + " (held-out predictions)" * (kind not in page.config.estimators)
        for kind in kinds
        if kind != main
    ]
    others += [
        f"the same classifier with another encoder ({row.model})"
        for row in found.comparison[1:]
        if row.model.partition(":")[0] == main
    ]
    if not others:
        return ""
    return (
        f"On the same test rows we compared the main classifier with {series(others, 20)}, with one seed each. "
        "Differences are paired, and their 95% intervals are made like those of the scores."
    )


def report(found: CompareFindings, page: AuditPage) -> Part:
    main, kinds = found.comparison[0].model, {row.model.partition(":")[0] for row in found.comparison}
    caption = (
        f"Each model's F1 with its 95% interval, from one training seed. The difference is from `{main}`, on the same "
        "rows; where its interval lies above zero, the model is better. "
        + " ".join(f"The model `{kind}` {MODELS[kind].in_short}." for kind in MODELS if kind in kinds)
    )
    blocks = page.table("comparison", caption) + text(*dict.fromkeys(row.note for row in found.comparison))
    blocks += page.table("no_class", "Answers that are no class.", most=20)
    blocks += page.files(LATEX, "comparison_by_class.csv", "predictions.csv", "confusion.csv")
    return Part(
        sections=[Section("models", TITLE, blocks + page.figures("confusion", "confusion_best", "confusion_own"))],
        methods=_methods(found, page),
        notes=found.failures,
    )
