"""A curator's questions, answered from the findings."""

from collections.abc import Mapping

from corpuscope.core.report.parts import Answer
from corpuscope.core.report.words import count, hours, percent
from corpuscope.screening.chapter.reading.estimate import next_hour
from corpuscope.screening.chapter.reading.new_review import first_reading
from corpuscope.screening.chapter.reading.progress import beyond_reading, late_records, why_no_cutoff
from corpuscope.screening.chapter.reading.stopping import stop_answer
from corpuscope.screening.chapter.reading.team import agreement_answer, team_reading
from corpuscope.screening.findings import Evaluation, RoundFindings

UNTIL_IT_PASSES = "Read on the page, with `corpuscope review`, or pass the sheet back, until the stopping test passes."


def screening_answers(
    facts: RoundFindings, *, sheets: Mapping[str, str], background: bool, records_per_hour: float, possible: int = 0
) -> list[Answer]:
    """`sheets` gives their file names by key, and `possible` the number of possible duplicates."""
    return [
        team_reading(facts, sheets, records_per_hour)
        or (first_reading(facts, sheets["ranked"]) if facts.new_review else None)
        or _what_to_read(facts, sheets["ranked"], records_per_hour),
        *([_how_sure(facts, background), stop_answer(facts), *next_hour(facts)] if facts.ranked else []),
        *agreement_answer(facts.team, sheets),
        _removed(facts, sheets["merges"], possible),
    ]


def _what_to_read(facts: RoundFindings, sheet: str, records_per_hour: float) -> Answer:
    counts, question = facts.counts, "What should I read?"
    if not counts.to_read + counts.set_aside:
        return Answer(question, "Nothing: every candidate has been screened.", "See the counts.", "counts")
    if facts.stopping and facts.stopping.may_stop:
        return Answer(
            question,
            "Nothing more is needed for your recall target.",
            "Your decisions pass the stopping test.",
            "reading",
        )
    decided = facts.decided
    if decided.skipped and not facts.cutoffs.bounded:
        return Answer(question, f"Read the blank rows of {sheet} from the top.", UNTIL_IT_PASSES, "reading")
    read_on = f"Read {'on ' * bool(decided.records)}from rank {decided.records + 1:,} of {sheet}."
    if decided.late_unread:
        return Answer(question, read_on, f"{late_records(facts)} {UNTIL_IT_PASSES}", "reading")
    if decided.records and not decided.skipped and (not counts.to_read or decided.before_restart):
        why = "The stopping test has restarted" if decided.before_restart else "You are past the cut-off"
        unread = count(counts.to_read + counts.set_aside, "record")
        return Answer(question, read_on, f"{why}, with {unread} unread. {UNTIL_IT_PASSES}", "reading")
    if not facts.cutoffs.bounded:
        return Answer(question, read_on, f"No record is set aside. {UNTIL_IT_PASSES}", "reading")
    start = "the blank rows down to rank" if decided.skipped else f"ranks {decided.records + 1:,} to"
    headline = f"Read {start} {decided.records + counts.to_read:,} of {sheet}."
    detail = (
        f"That takes {hours(counts.to_read / records_per_hour)}. The cut-off is a forecast. It "
        "would spare you the other "
        f"{counts.set_aside:,}, and so save {hours(counts.set_aside / records_per_hour)}. {UNTIL_IT_PASSES}"
    )
    return Answer(question, headline if counts.to_read else read_on, detail, "reading")


def _how_sure(facts: RoundFindings, background: bool) -> Answer:
    cutoffs, question = facts.cutoffs, "How sure is the cut-off?"
    if not cutoffs.bounded:
        detail = f"{why_no_cutoff(facts, background)} The stopping test and the estimate need only your own decisions."
        return Answer(question, "There is none: no record is set aside.", detail, "reading")
    headline = (
        f"It is a forecast: for {percent(facts.recall)} of the inclusions, expect to read to rank "
        f"{cutoffs.expected:,}; to be cautious, {cutoffs.cautious:,}."
    )
    detail = (
        "The expected forecast often falls short, and the cautious one can if this batch is unlike the past. "
        "Only the stopping test says when you may stop."
    )
    return Answer(question, beyond_reading(facts) if facts.decided.records else headline, detail, "reading")


def _removed(facts: RoundFindings, sheet: str, possible: int) -> Answer:
    flow = facts.prisma
    headline = f"{count(flow.duplicates, 'duplicate')}, and {flow.already_screened:,} that the history has."
    detail = f"{count(flow.identified, 'candidate')} came in. Each removal is listed with the record that it repeats."
    if possible:
        detail += f" {count(possible, 'pair')} that may be duplicates stayed apart; rule on them in {sheet}."
    return Answer("What was left out?", headline, detail, "counts")


def replay_answers(facts: RoundFindings, evaluation: Evaluation, *, background: bool) -> list[Answer]:
    answers = []
    for update, ours in evaluation.of(evaluation.ranker).items():
        paper = evaluation.of(evaluation.paper_ranker)[update]
        headline = f"Reading {ours.share_for_97:.0%} of the list finds 97% of the inclusions."
        detail = (
            f"That is {ours.read_for_97:,} of {ours.candidates:,} records and saves "
            f"{ours.hours_saved:.1f} hours, "
            f"known only in hindsight. The paper's {evaluation.paper_ranker} needs {paper.share_for_97:.0%}."
        )
        answers.append(Answer(f"What would ranking have saved, {update}?", headline, detail, "replay"))
    question = "Would the cut-off have held?"
    if not facts.cutoffs.bounded:
        return [*answers, Answer(question, "There would have been none.", why_no_cutoff(facts, background), "reading")]
    headline = f"The {facts.cutoffs.chosen} cut-off found {evaluation.recall_at_cutoff:.1%} of the inclusions."
    detail = (
        f"It was forecast for {percent(facts.recall)} from the history alone, and reads "
        f"{facts.counts.to_read:,} of {facts.ranked:,} records."
    )
    return [*answers, Answer(question, headline, detail, "reading")]
