from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.framework.voice import Voice
from corpuscope.audit.studies.classes.verdicts import COLLECT
from corpuscope.audit.studies.forecast import Backtest, ForecastFindings, Outlook
from corpuscope.audit.studies.gains import WORTHWHILE
from corpuscope.core.report.parts import Answer, Block, Part, Section, text
from corpuscope.core.report.words import series, share

QUESTION = "Should I annotate more?"


def _tested(test: Backtest) -> list[Block]:
    by_class = ""
    if test.class_error is not None:
        by_class = (
            f"For single classes the mean errors were {test.class_error:.3f} and {test.class_last_value_error:.3f}, "
            f"and {share(test.class_coverage or 0)} of the intervals held."
        )
    return text(
        f"To test itself, the forecast was fitted to the first half of the curve (up to {test.fitted_to:,}).",
        f"At today's size it was off by {test.error:.3f}, {'inside' if test.inside else 'outside'} its interval;",
        f"assuming no further gain would have been off by {test.last_value_error:.3f}.",
        by_class,
    )


def report(found: ForecastFindings, page: AuditPage) -> Part:
    outlook = found.forecast
    blocks, voice = (backtest_blocks(outlook) + page.figures("forecast")) * (not page.learning.main_failed), page.voice
    failed = (
        "" if (voice.outlook or outlook).trusted else " The forecast could not pass that test, and is not reported."
    )
    return Part(
        answers=[
            answer(voice, voice.outlook or outlook, page.about.unit) if voice.learned else page.cannot_tell(QUESTION)
        ],
        sections=[Section("size", "More data", blocks)],
        methods=f"Learning curves were extended with a Bayesian power law, back-tested on their second half.{failed}",
    )


def answer(voice: Voice, outlook: Outlook, unit: str) -> Answer:
    """It gives gains and no score, since a fitted curve passes only near today's."""
    last, section = outlook.last_doubling, voice.section("size")
    if voice.is_at_ceiling:
        return Answer(
            QUESTION,
            "No. The model is as good as the annotators agree.",
            "Clearer guidelines would raise that limit.",
            section,
        )
    measured = (
        f"Going from {last.documents:,} to {outlook.documents:,} training {unit} changed the "
        f"score by {last.gain:+z.3f}."
        if last
        else ""
    )
    if not (outlook.trusted and outlook.gain):
        reason = (
            "the forecast failed its own test" if outlook.backtest else f"there are too few {unit} to test a forecast"
        )
        headline = "It cannot be forecast."
        if last and last.flat and outlook.backtest:
            headline = f"Probably not. The score stayed flat over the last doubling of the {unit}."
        return Answer(QUESTION, headline, f"{measured} No forecast is given, as {reason}.".strip(), section)
    gain = outlook.gain
    headline = f"No. More {unit} of the same kind would add little."
    if gain.value >= WORTHWHILE:
        headline = (
            f"Yes. The score still rises with more {unit}."
            if (gain.low or 0) > 0
            else "Perhaps. The gain could be useful, or nothing."
        )
    reached = voice.trust is not None and voice.trust.f1 >= (outlook.target or 1)
    if gain.value < WORTHWHILE and (rising := [row.label for row in voice.classes if row.verdict == COLLECT]):
        headline = f"No, except for {series(rising, 3)}. More {unit} of the same kind would add little."
    detail = f"Twice the {unit} should add {gain.in_words('+')}. {_reach(outlook, unit, reached=reached)} {measured}"
    return Answer(QUESTION, headline, detail.strip(), section)


def _reach(outlook: Outlook, unit: str, *, reached: bool) -> str:
    goal = f"A target of {outlook.target:.2f}"
    if reached:
        return f"{goal} is already reached."
    if outlook.reach == "likely":
        latest = f"{outlook.latest:,}" if outlook.latest else f"over {outlook.horizon:,}"
        return (
            f"{goal} needs about {outlook.needed:,} training {unit} ({outlook.earliest:,} to {latest}; "
            f"today {outlook.documents:,})."
        )
    if outlook.reach == "out of reach":
        return f"{goal} is out of reach even with {outlook.horizon:,} training {unit}."
    return f"Whether {goal[0].lower()}{goal[1:]} can be reached cannot be told."


def backtest_blocks(outlook: Outlook) -> list[Block]:
    if outlook.backtest:
        return _tested(outlook.backtest)
    return text(f"The curve has too few points for a tested forecast, with {outlook.documents:,} to train on.")
