from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.studies.leakage import LeakageFindings
from corpuscope.audit.studies.split.words import QUESTION, TITLE
from corpuscope.core.report.parts import Part, Section, text
from corpuscope.core.report.words import share

MANY_COPIES = 0.05  # puts them on the card


def report(found: LeakageFindings, page: AuditPage) -> Part:
    leaks, scores = found.leakage, found.trust
    assert scores.copied_share is not None
    copies = f"{share(scores.copied_share)} of the test rows have a copy or a near copy among the training rows"
    # The other rows are another mix of classes, so their score is no measure of what the copies add.
    copies += ", so the score says nothing about new texts." if scores.f1_without_copies is None else "."
    notable = scores.copied_share >= MANY_COPIES
    caption = "Rows that copy another: with a different label (conflict), or in another fold (exact, near)."
    blocks = text(
        f"Rows with an exact copy in another fold: {leaks.exact_across_folds:,}.",
        f"With a near copy: {leaks.near_across_folds:,}.",
        copies if scores.copied_share else "",
        f"Texts that occur with different labels: {leaks.conflicting_texts:,}.",
        f"A split by sentence, which ignores documents and copies, would change the F1 of `{page.main}` by "
        f"{scores.inflation:+z.3f}.",
    ) + page.table("leakage", caption, ["kind", "id", "label", "text", "other_id", "other_label"])
    return Part(
        sections=[Section("trust", TITLE, blocks)],
        cautions={QUESTION: copies} if notable else {},
        methods=copies if notable else "",
    )
