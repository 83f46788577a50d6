from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.studies.noise import KINDS, NoiseCurve, NoiseFindings
from corpuscope.core.report.parts import Answer, Claim, Part, Section, text
from corpuscope.core.report.words import percent, series

TITLE = "The cost of label errors"


def in_words(curve: NoiseCurve, errors: str) -> str:
    if curve.harmful_from is None:
        return f"{errors} cost less than a tenth of the score with up to {curve.x[-1]:.0%} of the labels wrong."
    return f"{errors} first cost a tenth of the score with {curve.harmful_from:.0%} of the labels wrong."


def _scores_at(curve: NoiseCurve, *levels: float) -> str:
    points = sorted({0, *map(curve.nearest, levels)})
    return "F1 is " + ", ".join(f"{curve.f1[at]:.3f} at {curve.x[at]:.0%}" for at in points) + "."


def _claims(random: NoiseCurve, consistent: NoiseCurve) -> list[Claim]:
    stable = "The score stays surprisingly stable until about 70% of the labels are randomly wrong."
    sooner = "Consistent errors hurt much sooner, visibly from about 25%."
    return [(stable, _scores_at(random, 0.5, 0.7)), (sooner, _scores_at(consistent, 0.25, 0.5))]


def report(found: NoiseFindings, page: AuditPage) -> Part:
    first, second = (in_words(curve, KINDS[name][0]) for name, curve in found.curves.items())
    levels = series([percent(level) for level in sorted(page.config.noise.levels)], 30)
    figures = page.figures(*(figure for name in found.curves for figure in KINDS[name][1:]))

    return Part(
        answers=[] if page.ran("split") else [Answer("What do label errors cost?", first, second, "noise")],
        sections=[Section("noise", TITLE, text(first, second) + figures)],
        methods=f"{page.about.kind.noise_method.format(levels)}, and tested on {page.curve_folds}.",
        claims=_claims(*found.curves.values()) if "noise_random" in found.curves else [],
    )
