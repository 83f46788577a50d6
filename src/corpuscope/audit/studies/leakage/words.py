from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.studies import split
from corpuscope.audit.studies.leakage import LeakageFindings
from corpuscope.audit.studies.split.words import QUESTION, TITLE
from corpuscope.core.report.parts import Part, Section, text

# Either puts the score without the copies on the card.
MANY_COPIES, NOTABLE_CHANGE = 0.05, 0.01


def report(found: LeakageFindings, page: AuditPage) -> Part:
    leaks, scores, whole = found.leakage, found.trust, page.evidence.found(split.SplitFindings)
    assert whole and scores.copied_share is not None
    copies = f"{scores.copied_share:.0%} of the test rows have a copy or a near copy among the training rows"
    if scores.f1_without_copies is None:
        copies, notable = f"{copies}, so the score says nothing about new texts.", True
    else:
        copies += f"; without them F1 is {scores.f1_without_copies:.3f}."
        notable = scores.copied_share >= MANY_COPIES or whole.trust.f1 - scores.f1_without_copies >= NOTABLE_CHANGE
    caption = "Rows that copy another: with a different label (conflict), or in another fold (exact, near)."
    blocks = text(
        f"Rows with an exact copy in another fold: {leaks.exact_across_folds:,}.",
        f"With a near copy: {leaks.near_across_folds:,}.",
        copies if scores.copied_share else "",
        f"Texts that occur with different labels: {leaks.conflicting_texts:,}.",
        f"A split by sentence, which ignores documents and copies, scores {scores.f1_by_sentence:.3f}",
        f"({scores.inflation:+.3f}).",
    ) + page.table("leakage", caption, ["kind", "id", "label", "text", "other_id", "other_label"])
    return Part(
        sections=[Section("trust", TITLE, blocks)],
        cautions={QUESTION: copies} if notable else {},
        methods=copies if notable else "",
    )
