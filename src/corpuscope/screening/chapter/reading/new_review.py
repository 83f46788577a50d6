"""What the report says where there are too few past decisions to test the ranker on."""

from corpuscope.core.report.parts import Answer
from corpuscope.core.report.words import count
from corpuscope.screening.findings import RoundFindings

NOT_YET = (
    "A new review has too few past decisions to test the ranker on. So there is no cut-off, no probability for a "
    "record, and no figure for the work that ranking saves."
)


def _start(facts: RoundFindings) -> str:
    return (
        count(facts.history.included, "known paper") if facts.history.included else "the protocol's question, if any,"
    )


def first_reading(facts: RoundFindings, sheet: str) -> Answer | None:
    """None where the usual advice holds, since there is nothing more to read."""
    decided = facts.decided
    if not facts.counts.to_read or (facts.stopping and facts.stopping.may_stop):
        return None
    headline = f"Read {'on ' * bool(decided.records)}from rank {decided.depth + 1:,} of {sheet}."
    if decided.skipped:
        headline = f"Read the blank rows of {sheet} from the top."
    detail = (
        f"The order rests on {_start(facts)} and on your decisions. It gains most from "
        "the first ones, so read on the page, with `corpuscope review`, or pass the sheet back after "
        "every few dozen records."
    )
    return Answer("What should I read?", headline, detail, "reading")


def training(facts: RoundFindings) -> str:
    """For the methods paragraph."""
    excluded = f" and {count(facts.history.excluded, 'excluded record')}" if facts.history.excluded else ""
    return (
        f"{_start(facts)}{excluded}, with the unread records of the search standing in for exclusions at a low weight"
    )
