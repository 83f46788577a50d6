"""A collection's chapter: its answers, their evidence and the method."""

from dataclasses import dataclass, field
from operator import attrgetter

from corpuscope.core.report.blocks import Page
from corpuscope.core.report.chapter import Chapter, beside_the_paper, joined_sections
from corpuscope.core.report.parts import Answer, Claim
from corpuscope.core.report.stored import Stored
from corpuscope.core.report.words import count
from corpuscope.core.storage import records
from corpuscope.core.storage.records import read_record
from corpuscope.journal.event import UNNAMED
from corpuscope.models.encoders.facts import EncoderFacts
from corpuscope.screening.chapter.answers import replay_answers, screening_answers
from corpuscope.screening.chapter.later import later_answers, retraction_answer
from corpuscope.screening.chapter.methods import screening_methods
from corpuscope.screening.chapter.page import ScreeningPage
from corpuscope.screening.chapter.sections import screening_sections
from corpuscope.screening.config import ScreeningConfig
from corpuscope.screening.findings import Coded, CodeFacts, Evaluation, Ranked, WholeReview


@dataclass(frozen=True)
class ScreeningFacts:
    encoder: EncoderFacts | None
    evaluation: Evaluation | None
    review: WholeReview | None = None
    coding: list[CodeFacts] = field(default_factory=list)


def screening_chapter(files: Page, stored: Stored, config: ScreeningConfig) -> Chapter:
    found = {file.stem: file for file in stored.findings}
    ranked = read_record(found["rank"], Ranked)
    evaluation = read_record(found["evaluate"], Evaluation) if "evaluate" in found else None
    collection, encoder = (
        ranked.collection,
        records.load(EncoderFacts, stored.about_vectors) if stored.vectors else None,
    )
    page = ScreeningPage(
        **vars(files),
        config=config,
        collection=collection,
        facts=ranked.findings,
        whole=ranked.whole,
        coding=read_record(found["suggest"], Coded).columns if "suggest" in found else [],
        evaluation=evaluation,
        encoder=encoder,
    )
    claims = _claims(evaluation) if evaluation else []
    is_built_in = page.evaluation and collection.notice
    return Chapter(
        name=page.name,
        about=_about(page),
        notice=collection.notice,
        notes=collection.notes + (encoder.notes if encoder else []),
        standing="" if page.evaluation else _standing(page),
        answers=_answers(page),
        sections=joined_sections([*screening_sections(page), beside_the_paper(claims if is_built_in else [])]),
        claims=claims,
        methods=screening_methods(page),
        headlines=_headlines(page),
        inputs=collection.inputs,
        findings=[collection, page.facts, ScreeningFacts(encoder, evaluation, page.whole, page.coding)],
    )


def _answers(page: ScreeningPage) -> list[Answer]:
    if page.evaluation:
        return replay_answers(page.facts, page.evaluation, background=page.collection.background)
    *answers, removed = screening_answers(
        page.facts,
        sheets=page.sheet_names,
        background=page.collection.background,
        records_per_hour=page.config.screening.records_per_hour,
        possible=page.collection.possible_duplicates,
    )
    return [*retraction_answer(page), *answers, *later_answers(page), removed]


def _standing(page: ScreeningPage) -> str:
    flow = page.facts.prisma
    begun = f", {flow.unfinished:,} await a second screener" * bool(flow.unfinished)
    return (
        f"Of {count(page.facts.ranked, 'new record')}, {flow.screened:,} are screened{begun}, and "
        f"{flow.sought:,} go on to full text."
    )


def _about(page: ScreeningPage) -> str:
    facts, encoder = page.facts, f" Encoder: {page.encoder.name}." if page.encoder else ""
    past = facts.history.included + facts.history.excluded
    return f"{count(facts.counts.read, 'candidate')} and {past:,} past records. Ranker: {facts.ranker.name}.{encoder}"


def _headlines(page: ScreeningPage) -> dict[str, str]:
    facts = page.facts
    flow = facts.prisma
    values = {"Candidates": f"{flow.identified:,}", "Duplicates": f"{flow.duplicates:,}", "Unread": f"{flow.unread:,}"}
    values |= {"Decisions entered": f"{facts.decided.records:,}", "Ranker": facts.ranker.name}
    values |= {
        f"Decisions by {name}": f"{n:,}"
        for name, n in facts.team.decisions.items()
        if facts.team.decisions.keys() - {UNNAMED}
    }
    return values | {"Past inclusions": f"{facts.history.included:,}"}


def _claims(evaluation: Evaluation) -> list[Claim]:
    def by_update(column: str, fields: str = "both") -> str:
        rows = evaluation.of(evaluation.paper_ranker, fields)
        return "; ".join(f"{attrgetter(column)(row):.0%} ({update})" for update, row in rows.items()) + "."

    return [
        ("The top 40% to 45% of the list holds 97% of the inclusions.", f"It takes {by_update('share_for_97')}"),
        ("Titles alone need clearly more reading, about 55%.", f"They need {by_update('share_for_97', 'titles')}"),
        ("σ = 0.3 gives 97% recall.", f"σ = {evaluation.sigma:g} gives {by_update('recall_at_sigma')}"),
    ]
