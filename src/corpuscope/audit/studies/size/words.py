from collections.abc import Iterator

from corpuscope.audit import paper
from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.stats.curves import Curve
from corpuscope.audit.studies.size import SizeFindings
from corpuscope.core.report.parts import Answer, Claim, Part, Section
from corpuscope.core.report.words import series


def _claims(curve: Curve, page: AuditPage) -> Iterator[Claim]:
    studied, half, unit = paper.studied(page.evidence.table("labels")), curve.nearest(curve.x[-1] / 2), page.about.unit
    yield (
        paper.SIZE_TREND.get(studied, "How much more data helps differs between data sets."),
        f"F1 is {curve.f1[half]:.3f} with {curve.x[half]:,.0f} and {curve.f1[-1]:.3f} with {curve.x[-1]:,.0f} "
        f"training {unit}.",
    )
    if studied:
        early, late = paper.EARLY_AND_LATE[studied]
        few, scores = curve.x[curve.nearest(curve.x[-1] / 4)], page.evidence.table("scores")
        by_class = scores[scores.study == "size"].pivot_table("f1", "label", "x")
        moves = {name: f"{row[few]:.2f} to {row[curve.x[-1]]:.2f}" for name, row in by_class.iterrows()}
        yield (
            f"{series(early)} are learnt from few documents. More are needed for {series(late)}.",
            f"F1 from {few:,.0f} to {curve.x[-1]:,.0f} training {unit}: {paper.for_each(early + late, moves)}.",
        )


def report(found: SizeFindings, page: AuditPage) -> Part:
    curve, unit = found.curves["size"], page.about.unit
    answer = Answer(
        "What does size bring?",
        f"F1 goes from {curve.f1[0]:.3f} to {curve.f1[-1]:.3f}.",
        f"That is from {curve.x[0]:,.0f} to {curve.x[-1]:,.0f} training {unit}.",
        "size",
    )
    return Part(
        answers=[] if page.ran("forecast") else [answer],
        sections=[Section("size", "More data", page.figures("fig1_size", "fig2_size_by_class"))],
        methods=f"Learning curves used nested training sets, tested on {page.curve_folds}.",
        claims=list(_claims(curve, page)),
    )
