from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.studies.forecast import Backtest, ForecastFindings, Outlook
from corpuscope.core.report.parts import Answer, Block, Part, Section, text

QUESTION = "Should I annotate more?"
SLOW_GAIN = 0.02  # in F1, for twice the data


def answer(outlook: Outlook, unit: str) -> Answer:
    last, measured = outlook.last_doubling, ""
    if last:
        measured = (
            f"From {last.documents:,} to {outlook.documents:,} training {unit}, F1 went from {last.before:.3f} "
            f"to {last.after:.3f}."
        )
    if outlook.doubled is None or outlook.now is None:
        detail = f"{measured} The size curve has too few points for a forecast. Label more {unit}."
        return Answer(QUESTION, "Too little data to tell.", detail.strip(), "size")
    if not outlook.trusted:
        reason = (
            "the forecast failed its own test" if outlook.backtest else f"there are too few {unit} to test a forecast"
        )
        headline = "It cannot be forecast."
        if last and last.flat and outlook.backtest:
            headline = f"Probably not. The score stayed flat over the last doubling of the {unit}."
        elif last and last.gain_low is not None and last.gain_low > 0:
            headline = f"The last doubling of the {unit} added {last.gain:.3f}; the next cannot be forecast."
        return Answer(QUESTION, headline, f"{measured} No forecast is given, as {reason}.".strip(), "size")
    doubled = outlook.doubled
    pace = ", though slowly," if doubled.f1 - outlook.now < SLOW_GAIN else ""
    headline = {
        "rising": f"Yes. The score is still rising{pace} with more {unit}.",
        "flat": f"No. More {unit} of the same kind would add little.",
        "unclear": "Perhaps. The gain could be useful, or nothing.",
    }[outlook.trend]
    detail = (
        f"Twice the {unit} would take F1 from {outlook.now:.3f} to about {doubled.f1:.3f} "
        f"(90% interval {doubled.low:.3f} to {doubled.high:.3f}). {_reach(outlook, unit)} {measured}"
    )
    return Answer(QUESTION, headline, detail.strip(), "size")


def _reach(outlook: Outlook, unit: str) -> str:
    goal = f"F1 {outlook.target:.2f}"
    if outlook.reach == "likely":
        latest = f"{outlook.latest:,}" if outlook.latest else f"over {outlook.horizon:,}"
        span = f"{outlook.earliest:,} to {latest}; today {outlook.documents:,}"
        return f"{goal} needs about {outlook.needed:,} training {unit} ({span})."
    if outlook.reach == "out of reach":
        return f"{goal} is out of reach even with {outlook.horizon:,} training {unit}."
    return (
        f"{goal} is already reached."
        if outlook.reach == "reached"
        else f"Whether {goal} can be reached cannot be told."
    )


def _tested(test: Backtest) -> list[Block]:
    by_class = ""
    if test.class_error is not None:
        by_class = (
            f"For single classes the mean errors were {test.class_error:.3f} and {test.class_last_value_error:.3f}, "
            f"and {test.class_coverage:.0%} of the intervals held."
        )
    return text(
        f"To test itself, the forecast was fitted to the first half of the curve (up to {test.fitted_to:,}).",
        f"At today's size it was off by {test.error:.3f}, {'inside' if test.inside else 'outside'} its interval;",
        f"assuming no further gain would have been off by {test.last_value_error:.3f}.",
        by_class,
    )


def report(found: ForecastFindings, page: AuditPage) -> Part:
    outlook = found.forecast
    blocks = (_tested(outlook.backtest) if outlook.backtest else []) + page.figures("forecast")
    failed = "" if outlook.trusted else " The forecast could not pass that test, and is not reported."
    return Part(
        answers=[answer(outlook, page.about.unit)],
        sections=[Section("size", "More data", blocks)],
        methods=f"Learning curves were extended with a Bayesian power law, back-tested on their second half.{failed}",
    )
