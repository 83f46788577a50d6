from collections.abc import Iterator

from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.stats.trust import Estimate
from corpuscope.audit.studies.changes import ChangesFindings
from corpuscope.audit.studies.changes.comparison import Comparison
from corpuscope.core.report.parts import Part
from corpuscope.core.report.words import count, share

MOSTLY_DOUBTED = 0.5


def in_the_data(both: Comparison) -> Iterator[str]:
    old, new = (set(snapshot.document) - {""} for snapshot in (both.before, both.now))
    counted = {
        ("label", "changed"): both.relabelled.sum(),
        ("document", "added"): len(new - old),
        ("document", "removed"): len(old - new),
        ("row", "added"): ((both.earlier < 0) & ~both.now.document.isin(new - old)).sum(),
        ("row", "removed"): (~both.before.document.iloc[both.left].isin(old - new)).sum(),
    }
    yield from (f"{count(number, noun)} {verb}" for (noun, verb), number in counted.items() if number)
    classes = {name for label in both.before.label.unique() for name in both.parts(label)}
    yield from (f"{a} {'merged into' if b in classes else 'renamed to'} {b}" for a, b in both.renamed.items())


def in_the_score(model: str, rows: int, gain: Estimate) -> str:
    is_clear = gain.low is not None and gain.high is not None and (gain.low > 0 or gain.high < 0)
    tested = count(rows, "untouched row")
    verdict = ("rose" if gain.value > 0 else "fell") if is_clear else "did not clearly change"
    return f"The F1 of `{model}` {verdict}: {gain.in_words('+')} on {tested} that both runs tested."


def report(found: ChangesFindings, page: AuditPage) -> Part:
    if page.previous is None:
        return Part()
    both, model = Comparison(page.previous, page.evidence.table("snapshot"), page.about), page.voice.model
    changes = [f"In the data: {said}."] if (said := ", ".join(in_the_data(both))) else []
    if paired := both.paired_change(model, page.evidence.rows.group.to_numpy()):
        changes.append(in_the_score(model, *paired))
        if both.touched_doubts >= MOSTLY_DOUBTED:
            changes.append(
                f"The models had doubted {share(both.touched_doubts)} of the rows that left or were relabelled. "
                "That makes the test easier, so any further rise in today's score is no gain."
            )
    return Part(changes=changes)
