"""What the next hour of reading is worth, in words that never pass an estimate off as a guarantee."""

from corpuscope.core.report.parts import Answer
from corpuscope.core.report.words import count, percent
from corpuscope.screening.findings import RoundFindings
from corpuscope.screening.stopping.estimate import FEWEST_DECISIONS

QUESTION = "What is the next hour worth?"


def next_hour(facts: RoundFindings) -> list[Answer]:
    if not (facts.stopping and (estimate := facts.stopping.estimate) and estimate.next_records):
        return []
    if estimate.too_early:
        since = " since the list last grew" if facts.decided.before_restart else ""
        return [
            Answer(QUESTION, "Too early to say.", f"An estimate needs {FEWEST_DECISIONS} decisions{since}.", "reading")
        ]
    headline = f"An estimate: {_inclusions(estimate.next_hour)} in the next {count(estimate.next_records, 'record')}."
    chance = min(max(int(100 * estimate.target_met), 1), 99)  # rounded down
    chance_words = {1: "1% or less", 99: "99% or more"}.get(chance, f"{chance}%")
    detail = (
        f"The unread records hold {_inclusions(estimate.left)} in all (90% interval {estimate.left_low:,} to "
        f"{estimate.left_high:,}). The chance that you have found {percent(facts.recall)} is {chance_words}. "
        "This is for planning, and has no guarantee: it assumes that inclusions go on thinning out. "
        "Only the stopping test says when you may stop."
    )
    return [Answer(QUESTION, headline, detail, "reading")]


def _inclusions(expected: float) -> str:
    if expected < 0.1:
        return "under 0.1 inclusions"
    return f"about {expected:.1f} inclusions" if expected < 10 else f"about {expected:,.0f} inclusions"
