"""Sentences about a screening that is under way, shared by the cards and the sections."""

from corpuscope.core.errors import quoted
from corpuscope.core.report.words import count, percent, series
from corpuscope.screening.chapter.reading.new_review import NOT_YET
from corpuscope.screening.findings import RoundFindings


def why_no_cutoff(facts: RoundFindings, background: bool) -> str:
    if facts.new_review:
        return NOT_YET
    if background:
        return (
            "An unlabelled search stood in for exclusions. That gives a useful order, but no cut-off and no "
            "probability for a record, since it holds relevant records too and has a mix of its own."
        )
    return (
        f"A cut-off for {percent(facts.recall)} recall at {percent(facts.confidence)} confidence needs "
        f"{facts.cutoffs.inclusions_needed:,} past inclusions, and there are {facts.cutoffs.inclusions:,}."
    )


def beyond_reading(facts: RoundFindings) -> str:
    """A cut-off that the reading has passed has no rank: the one in the findings is only the depth read."""
    depth = facts.decided.depth
    if facts.prisma.unfinished and facts.cutoffs.cautious <= depth:
        return (
            "The first reader is past both cut-offs, and "
            f"{count(facts.prisma.unfinished, 'record')} still await another."
        )
    expected, cautious = facts.cutoffs.expected, facts.cutoffs.cautious
    if cautious <= depth:
        return "You have read past both cut-offs."
    if expected <= depth:
        return f"You have read past the expected cut-off; the cautious one is now forecast at rank {cautious:,}."
    return f"The expected cut-off is now forecast at rank {expected:,}, and the cautious one at rank {cautious:,}."


def held_up(facts: RoundFindings) -> str:
    """Names the first rows that the stopping test is waiting for."""
    decided, team = facts.decided, facts.team
    named = []
    for row in decided.held_up_by[:3]:
        others = [name for name in team.decisions if name not in row.read_by]
        whom = f" by {series(others)}" if team.declared and 1 < team.per_record == len(team.decisions) else ""
        named.append(f"rank {row.rank:,} ({row.id}, {quoted(row.title, 50)}){whom}")
    more = f", and {decided.unfinished - len(named):,} more" if decided.unfinished > len(named) else ""
    return f"It is waiting for a decision on {'; '.join(named)}{more}."


def late_records(facts: RoundFindings) -> str:
    decided = facts.decided
    joined = f"{count(decided.late, 'record')} joined the list after you began"
    if decided.late_unread:
        return (
            f"{joined}, and {decided.late_unread:,} of them are next. Once they are read, your "
            "earlier reading counts again."
        )
    return f"{joined}. They count as found, and your earlier reading counts as before."


def restart_reason(facts: RoundFindings) -> str:
    decided = facts.decided
    return (
        f"The test restarted after decision {decided.before_restart:,}, since records joined the list, and a new "
        f"start needs less reading than putting them first. It counts the {count(decided.draws, 'decision')} "
        "since; earlier inclusions still count as found."
    )
