"""The evidence behind a collection's answers."""

from dataclasses import asdict

import pandas as pd

from corpuscope.core.report.blocks import table
from corpuscope.core.report.parts import Block, Section, text
from corpuscope.core.report.words import percent
from corpuscope.screening.chapter.later import later_sections
from corpuscope.screening.chapter.page import ScreeningPage
from corpuscope.screening.chapter.reading.new_review import NOT_YET, training
from corpuscope.screening.chapter.reading.progress import beyond_reading, restart_reason, why_no_cutoff
from corpuscope.screening.chapter.reading.team import team_blocks
from corpuscope.screening.findings import RoundFindings

ROUND_FIGURES = ("ranking", "past_gain", "history", "prisma")  # any other is of a replayed update


def screening_sections(page: ScreeningPage) -> list[Section]:
    second_look = "Past decisions that are least like the others, judged by a model that had not seen them."
    history = page.figures("history")
    if "history" in page.table_files and not history:
        history = text("There are too few inclusions to measure the effect of the history's size and errors.")
    return [
        Section("replay", "Past updates, replayed", _replay(page)),
        Section("reading", "What to read", _reading(page)),
        Section("screeners", "Decisions and screeners", team_blocks(page)),
        *later_sections(page),
        Section("counts", "What became of each record", _counts(page)),
        Section("history", "The history", history + page.table("second_look", second_look, most=30)),
    ]


def _cutoffs(page: ScreeningPage) -> list[str]:
    facts, cutoffs = page.facts, page.facts.cutoffs
    if facts.new_review:
        return [f"It learned from {training(facts)}, and from any decisions of yours.", NOT_YET]
    if not cutoffs.bounded:
        return [why_no_cutoff(facts, page.collection.background)]
    placed = (
        f"For {percent(facts.recall)} recall the expected cut-off is rank {cutoffs.expected:,} and "
        f"the cautious one rank {cutoffs.cautious:,}."
    )
    if facts.decided.records:
        placed = (
            f"It was trained again with your decisions, and the cut-offs for {percent(facts.recall)} recall were "
            f"placed among the unread records. {beyond_reading(facts)}"
        )
    return [
        placed,
        (f"Both come from where {cutoffs.inclusions:,} past inclusions were ranked by models that had not seen them")
        + (", going forward in time." if cutoffs.forward else "."),
        "They are forecasts, which assume that new records resemble old ones: corpuscope's benchmarks",
        "(docs/benchmarks.md) give how often each met its target. The stopping test uses this batch's own decisions.",
    ]


def _titles_alone(facts: RoundFindings) -> list[str]:
    if facts.new_review or not facts.without_abstract:
        return []
    return [f"Records without an abstract, marked and ranked by title alone: {facts.without_abstract:,}."]


def _reading(page: ScreeningPage) -> list[Block]:
    facts, unread = page.facts, page.frame("ranked")
    return [
        *text(
            f"The ranker is {facts.ranker.name}: {facts.ranker.description}.", *_cutoffs(page), *_titles_alone(facts)
        ),
        *(text(restart_reason(facts)) if facts.decided.before_restart else []),
        *page.files(
            *(
                file
                for key, file in page.sheet_names.items()
                if not key.startswith(("full_text_", "coding", "database_"))
            )
        ),
        *table(_waiting(page), "The first rows that hold up the stopping test.", name="held_up"),
        *page.figures("ranking", "past_gain"),
        *table(unread, "The records to read next.", name="ranked", link=page.link(page.sheet_names["ranked_csv"])),
    ]


def _waiting(page: ScreeningPage) -> pd.DataFrame:
    return pd.DataFrame(asdict(row) | {"read_by": ", ".join(row.read_by)} for row in page.facts.decided.held_up_by)


def _counts(page: ScreeningPage) -> list[Block]:

    doubtful = f"Pairs that may be one publication, but were kept apart. Rule on them in {page.sheet_names['merges']}."
    next_year = "Next year's --history: the past records, these decisions, and the unread records as unread."
    columns = ["id", "duplicate_of", "role", "status", "reason", "title"]
    return [
        *page.figures(*["prisma"] * (not (page.whole.has_full_text or page.coding))),
        *page.table("prisma", "The numbers of the diagram. The rows that are part of a step add up to it."),
        *table(pd.DataFrame(page.collection.files), "The files.", name="files"),
        *page.table("duplicates", "Every record that was removed, and the one that was kept for it.", columns),
        *page.table("possible_duplicates", doubtful, ["id", "other_id", "reason", "title", "other_title"]),
        *page.table("next_history", next_year, ["id", "title", "year", "decision"], most=5),
        *page.table("skipped", "Rows of the files that are not records."),
    ]


def _replay(page: ScreeningPage) -> list[Block]:
    if not (evaluation := page.evaluation):
        return []
    caption = (
        "WSS 95 is the share of reading saved over a random order at 95% recall. Hours are saved at 97% recall and "
        f"{evaluation.records_per_hour:g} records an hour. The elbow is the rank where the gain starts to flatten."
    )
    columns = [
        "update",
        "ranker",
        "fields",
        "wss_95",
        "read_for_97",
        "share_for_97",
        "hours_saved",
        "elbow",
        "recall_at_elbow",
        "recall_at_sigma",
    ]
    return [
        *text(
            "Every model learned from the history alone.",
            *(f"{name} is {words}." for name, words in evaluation.rankers.items()),
        ),
        *page.table("updates", "Table 1: the records after removing duplicates."),
        *page.table("evaluation", caption, columns),
        *page.figures(*(name for name in page.captions if name not in ROUND_FIGURES)),
    ]
