"""The stopping test's verdict, as a card and for the methods paragraph."""

from corpuscope.core.report.parts import Answer
from corpuscope.core.report.words import count, percent
from corpuscope.screening.chapter.reading.progress import held_up, late_records, restart_reason
from corpuscope.screening.findings import RoundFindings, Stopping

QUESTION = "May I stop?"
ASSUMPTION = "This assumes that the ranking has not put a group of inclusions last, lower than chance would."


def stop_answer(facts: RoundFindings) -> Answer:
    test, decided = facts.stopping, facts.decided
    if not decided.records:
        detail = (
            "Enter decisions in a copy of the sheet and pass it back with --decisions. "
            "A test on this batch then answers, and you may ask it as often as you like."
        )
        return Answer(QUESTION, "Ask once you have read some.", detail, "reading")
    if not test:
        return Answer(
            QUESTION,
            f"It cannot be told: you skipped {count(decided.skipped, 'record')}."
            if len(facts.team.decisions) < 2
            else "It cannot be told yet.",
            f"The test assumes reading from the top. {held_up(facts)}",
            "reading",
        )
    progress = _progress(facts, test)
    if test.may_stop:
        found = f"at least {percent(facts.recall)} of the inclusions, with {percent(facts.confidence)} confidence"
        detail = f"{ASSUMPTION} {progress}" if test.p else f"Too few records are left to change that. {progress}"
        return Answer(QUESTION, f"Yes. You have found {found}.", detail, "reading")
    more = f"You could stop after {count(test.further_exclusions, 'more exclusion')} in a row."
    return Answer(QUESTION, "Not yet.", f"{progress} {more}", "reading")


def _progress(facts: RoundFindings, test: Stopping) -> str:
    decided = facts.decided
    progress = (
        f"You have screened {decided.records - facts.prisma.unfinished:,} of {facts.ranked:,} and passed "
        f"on {facts.prisma.sought:,} "
        f"(p = {test.p:.3g}; stopping needs less than {test.threshold:.3g})."
    )
    if decided.maybe:
        progress += f" Maybes and open conflicts make up {decided.maybe:,} of those."
    if decided.unfinished:
        progress += f" The test draws on ranks 1 to {decided.unbroken:,}."
        progress += "" if test.may_stop else f" {held_up(facts)}"
    if decided.before_restart:
        progress += f" {restart_reason(facts)}"
    return f"{progress} {late_records(facts)}" if decided.late else progress


def stop_methods(facts: RoundFindings, test: Stopping) -> list[str]:
    decided, unread = facts.decided, count(facts.prisma.unread, "record")
    result = (
        f"the stopping test of Callaghan and Müller-Hansen gave p = {test.p:.3g} for the hypothesis that recall is "
        f"below {percent(facts.recall)}"
    )
    level = f"at {percent(facts.confidence)} confidence"
    sentences = [
        f"Reading ended with {unread} unread, when {result}, which allowed stopping {level}."
        if test.may_stop
        else f"With {unread} unread, {result}, which did not yet allow stopping {level}.",
        f"To allow for testing after every decision, we required p < {test.threshold:.3g}, which is "
        f"2 × {1 - facts.confidence:.4g} / (m + 3), where m is the smallest number of missed inclusions that would "
        "put recall below the target.",
        "The test assumes that the ranking is no worse than chance for the inclusions that remain.",
    ]
    if decided.maybe:
        sentences.append("The test counted a maybe as an inclusion.")
    if decided.unfinished:
        sentences.append(f"Its evidence was the unbroken stretch of {count(decided.unbroken, 'finished record')}.")
    if decided.late:
        sentences.append(
            f"{count(decided.late, 'record')} joined the list later and went first. They counted as found if included, "
            "and never as draws."
        )
    if earlier := decided.before_restart:
        sentences.append(
            f"Records joined the list after decision {earlier:,}, so the test drew only on the "
            f"{count(decided.draws, 'decision')} since, and counted earlier inclusions as found."
        )
    return sentences
