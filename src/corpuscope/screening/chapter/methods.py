"""The methods paragraph of a screening."""

from corpuscope.core.report.words import count, percent
from corpuscope.screening.chapter.later import later_methods, search_methods
from corpuscope.screening.chapter.page import ScreeningPage
from corpuscope.screening.chapter.reading.new_review import training
from corpuscope.screening.chapter.reading.stopping import stop_methods
from corpuscope.screening.chapter.reading.team import team_methods
from corpuscope.screening.findings import RoundFindings


def screening_methods(page: ScreeningPage) -> str:
    facts, history = page.facts, page.facts.history
    negatives = "excluded or unlabelled background" if page.collection.background else "excluded"
    past = f"{history.included:,} included and {history.excluded:,} {negatives} records"
    sentences = [
        page.collection.notice,
        *search_methods(page),
        f"Following Muhammad et al., we ranked the candidates for {page.name} with {facts.ranker.description}"
        + (f" ({page.encoder.title})" if page.encoder else "")
        + f", trained on {training(facts) if facts.new_review else past} (seed {page.config.seed}).",
        *_deduplication(page),
        *(_reading(facts) if facts.decided.records else _cutoff(facts)),
        *later_methods(page),
    ]
    if evaluation := page.evaluation:
        sentences.append(f"The paper's method was replayed as {' and as '.join(evaluation.rankers.values())}.")
    return " ".join(filter(None, sentences))


def _deduplication(page: ScreeningPage) -> list[str]:
    flow, collection = page.facts.prisma, page.collection
    sentences = [
        f"Of {count(flow.identified, 'record')} from {count(len(flow.sources), 'search file')}, we removed "
        f"{count(flow.duplicates, 'duplicate')} and {flow.already_screened:,} that had been screened before, matching "
        "them automatically by DOI, PubMed id, title, authors, abstract and place in print."
    ]
    if collection.merges_forced:
        sentences.append(f"We merged {collection.merges_forced:,} of these by hand.")
    if collection.merges_undone:
        sentences.append(f"We kept {count(collection.merges_undone, 'pair')} of like records apart by hand.")
    if possible := collection.possible_duplicates:
        sentences.append(
            f"Possible duplicates that remained ({count(possible, 'pair')}) were marked for the screeners."
        )
    return sentences


def _cutoff(facts: RoundFindings) -> list[str]:
    counts, cutoffs = facts.counts, facts.cutoffs
    if not cutoffs.bounded:
        return [f"The other {facts.ranked:,} were ranked, and no cut-off was set."]
    return [
        f"Of the other {facts.ranked:,}, {counts.to_read:,} were above the {cutoffs.chosen} cut-off for "
        f"{percent(facts.recall)} recall, and {counts.set_aside:,} were below it.",
        f"It was a forecast from out-of-fold scores of the history{', forward in time' if cutoffs.forward else ''}.",
    ]


def _reading(facts: RoundFindings) -> list[str]:
    """Once there are decisions, what was read is a fact, and no cut-off decided it."""
    decided, flow = facts.decided, facts.prisma
    maybes = f" ({decided.maybe:,} of them as a maybe)" if decided.maybe else ""
    return [
        f"We screened {flow.screened:,} of the other {facts.ranked:,} by title and abstract, from the top of the "
        f"ranking, in {count(decided.rounds, 'round')}.",
        "After each round, the ranker was retrained on the history and all decisions so far, and the unread records "
        "were ranked again.",
        "On the reading page, that also happened within a round, as decisions came." if facts.on_page else "",
        *team_methods(facts),
        f"We excluded {flow.screened - flow.sought:,} and passed {flow.sought:,} on to full text{maybes}.",
        *_ending(facts),
    ]


def _ending(facts: RoundFindings) -> list[str]:
    decided, test, unread = facts.decided, facts.stopping, count(facts.prisma.unread, "record")
    if not facts.prisma.unread and not decided.unfinished:
        return ["Reading ended when every record had been screened."]
    if not test:
        return [
            f"No stopping test was run, as {count(decided.unfinished, 'record')} above the last decision had been "
            f"skipped or awaited a screener; in all, {unread} remained unread."
        ]
    return stop_methods(facts, test)
