"""One round of screening: from the records and the sheets passed back to the next list and its findings."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from corpuscope.screening.counts import prisma_counts, prisma_flow, second_look
from corpuscope.screening.findings import HistoryFacts, Progress, RankerFacts, RoundFindings, Stopping
from corpuscope.screening.ledger.ledger import LATE, Ledger
from corpuscope.screening.ledger.team import team_facts
from corpuscope.screening.ranking import measures
from corpuscope.screening.ranking.rank import Screen, how_far, in_reading_order, rank_candidates
from corpuscope.screening.ranking.rankers.settled import Settled
from corpuscope.screening.ranking.validation import Validation
from corpuscope.screening.records.collection import QUESTION
from corpuscope.screening.sheets import columns
from corpuscope.screening.stopping.estimate import estimate_left
from corpuscope.screening.stopping.progress import assess, evidence


@dataclass(frozen=True)
class Round:
    ranking: pd.DataFrame
    second_look: pd.DataFrame
    findings: RoundFindings
    past_gain: dict[str, np.ndarray]


class Reranker:
    """What stays the same from one ranking of a list to the next."""

    def __init__(
        self,
        records: pd.DataFrame,
        vectors: np.ndarray | None,
        validation: Validation | None,
        ranker: str,
        weight: float,
        settled: Settled | None = None,
    ) -> None:
        self.screen = Screen.of(records, vectors)
        self.model = settled or self.screen.ranker(ranker, weight)
        self.validation = validation
        self._row_of = {id: row for row, id in enumerate(self.screen.records.id.tolist())}

    def ranking(self, decisions: dict[str, bool]) -> pd.DataFrame:
        decided = {self._row_of[id]: included for id, included in decisions.items()}
        return rank_candidates(self.screen, self.model, self.validation, decided)


def next_round(
    records: pd.DataFrame,
    vectors: np.ndarray | None,
    ledger: Ledger,
    validation: Validation | None,
    *,
    ranker: str,
    positive_weight: float,
    recall: float,
    confidence: float,
    cutoff: Literal["cautious", "expected"],
    records_per_hour: float = 60,
    settled: Settled | None = None,
) -> Round:
    learner = Reranker(records, vectors, validation, ranker, positive_weight, settled)
    screen, model = learner.screen, learner.model
    ranking = with_entries(learner.ranking(ledger.decisions), ledger)
    cutoffs = how_far(screen, ranking, validation, recall=recall, confidence=confidence, chosen=cutoff)
    ranking = ranking.assign(screen=ranking["rank"] <= cutoffs.rank)

    titled = ranking.assign(title=screen.records.title.to_numpy()[ranking.row])
    progress, test = standing(titled, ledger, recall=recall, confidence=confidence, records_per_hour=records_per_hour)
    included = screen.included(screen.history[screen.records.role.iloc[screen.history] != QUESTION])
    past = measures.in_ranked_order(included, -validation.share_read) if validation else None
    findings = RoundFindings(
        kind="screening",
        recall=recall,
        confidence=confidence,
        ranker=RankerFacts(ranker, model.description),
        history=HistoryFacts(int(included.sum()), int((~included).sum()), None if past is None else measures.wss(past)),
        counts=prisma_counts(records, ranking, ledger),
        ranked=len(ranking),
        without_abstract=int((~ranking.has_abstract).sum()),
        cutoffs=cutoffs,
        decided=progress,
        stopping=test,
        new_review=screen.is_new,
        on_page=ledger.on_page,
        team=team_facts(ledger),
        prisma=prisma_flow(records, ledger),
    )
    if validation is None or past is None:
        no_gain = {"share_read": np.empty(0), "recall": np.empty(0)}
        return Round(ranking, second_look(screen.records[:0].assign(probability=0.0)), findings, no_gain)
    looks = second_look(
        screen.records.drop(columns="abstract").iloc[screen.history].assign(probability=validation.probability)
    )
    return Round(ranking, looks, findings, measures.gain_curve(past, 100))


def with_entries(ranking: pd.DataFrame, ledger: Ledger) -> pd.DataFrame:
    """In the order of reading, with the team's decisions. Late records lead the unread."""
    ranking = ranking.sort_values("id", key=lambda id: ~id.isin(ledger.late), kind="stable") if ledger.late else ranking
    ranking, outcomes = in_reading_order(ranking, ledger.order), ledger.outcomes
    ids, versions = ranking.id.tolist(), dict.fromkeys(ledger.late, LATE) | ledger.earlier
    entries = {
        "decision": [outcomes[id].decision if id in outcomes else "" for id in ids],
        columns.LIST_VERSION: [versions.get(id, ledger.list_version) for id in ids],
    }
    return ranking.assign(**pd.DataFrame(entries, index=ranking.index, dtype="str"))


def standing(
    ranking: pd.DataFrame, ledger: Ledger, *, recall: float, confidence: float, records_per_hour: float
) -> tuple[Progress, Stopping | None]:
    """`ranking` comes from `with_entries`, and has titles. The report and the reading page both ask here."""
    progress, test = assess(ledger, ranking.id.tolist(), ranking.title.tolist(), recall=recall, confidence=confidence)
    if test:
        decisions, start, *_ = evidence(ledger, ranking.id.tolist())
        start = len(decisions) if progress.late_unread else start
        left = estimate_left(decisions, len(ranking), recall=recall, records_per_hour=records_per_hour, start=start)
        test = replace(test, estimate=left)
    return progress, test
