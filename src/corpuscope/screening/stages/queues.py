"""What one person has yet to read, settle or code. The reading page asks this."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from zlib import crc32

from corpuscope.core.storage import records, store
from corpuscope.core.storage.files import read_json
from corpuscope.journal.event import CONSENSUS, UNNAMED
from corpuscope.journal.fold import State
from corpuscope.screening.jobs import RankJob
from corpuscope.screening.ledger import marks
from corpuscope.screening.ledger.fold import ledger_of
from corpuscope.screening.ledger.identity import Candidates
from corpuscope.screening.ledger.ledger import CODING, FULL_TEXT, SCREENING, Ledger
from corpuscope.screening.sheets import columns
from corpuscope.screening.stages.review import Review, review_of
from corpuscope.screening.stages.rules import Rules
from corpuscope.screening.stopping.late import with_late_records

RECORD = [
    "id",
    "title",
    *columns.CITATION,
    "file",
    "key",
    "role",
    "included",
    "status",
    "duplicate_of",
    "forced",
    "retracted",
]
SHARED_WINDOW = 10
APART = "\t"  # between the parts of a name, since a stage and an id may hold spaces


@dataclass
class Finished:
    """The work files of a finished screening."""

    work: Path

    def __post_init__(self) -> None:
        stored = read_json(self.work / "settings.json")
        self.job, self.rules = RankJob.model_validate(stored["job"]), records.load(Rules, stored["rules"])
        self.vectors = [self.work / "vectors" / name for name in stored["vectors"]]
        self.records = store.read_table(self.work / "records.parquet", RECORD)[0].to_pandas()
        self.ranking = store.read_frame(self.work / "ranking.parquet")[0]

    @cached_property
    def candidates(self) -> Candidates:
        return Candidates(self.records)

    def review(self, state: State) -> Review:
        ledger, settings = ledger_of(state, self.candidates, self.job.team), self.job.screening
        ledger = with_late_records(ledger, len(self.candidates.listed), settings.recall, settings.confidence)
        return review_of(state, self.candidates, ledger, self.rules)


def waiting_for(screener: str, ledger: Ledger, ranked: Sequence[str], most: int | None = None) -> list[str]:
    """The records that this screener has yet to read: first those that others have, in that order, then the best."""
    waiting: list[str] = []
    late = [id for id in ranked if id in joined] if (joined := set(ledger.late)) else []
    for id in dict.fromkeys([*filter(None, ledger.order), *late, *ranked]) if screener != CONSENSUS else ():
        own = ledger.mark_of(id, screener)
        if not (own and own.decision) and (ledger.readers_needed(id) or not ledger.team.names):
            waiting.append(id)
            if len(waiting) == most:
                break
    if ledger.team.has_shares:
        # Two people at once should not be shown the same record, but none may wait long for an absent one.
        names, turns = ledger.team.names, ledger.team.per_record
        top = waiting[:SHARED_WINDOW]
        waiting[:SHARED_WINDOW] = sorted(
            top, key=lambda id: (crc32(id.encode()) + names.index(screener)) % len(names) >= turns
        )
    return waiting


def queues_for(screener: str, review: Review, ranked: Sequence[str], most: int | None = None) -> dict[str, Any]:
    """By stage, what waits; and by stage and record, the conflicts that this person may see, with their votes."""
    coding = [id for ledger in review.coding.values() for id in waiting_for(screener, ledger, review.included)]
    waiting = {
        SCREENING: waiting_for(screener, review.screening, ranked, most),
        FULL_TEXT: waiting_for(screener, review.full_text, review.sought),
        CODING: list(dict.fromkeys(coding)),
    }
    conflicts: dict[str, list[dict[str, Any]]] = {}

    stages = [(SCREENING, "", review.screening), (FULL_TEXT, "", review.full_text)]
    for stage, column, ledger in [*stages, *((CODING, *each) for each in review.coding.items())]:
        for id in (*ledger.conflicts(), *ledger.conflicts(settled=True)):
            cast = marks.votes(ledger.marks[id])
            if screener == CONSENSUS or screener in {mark.screener for mark in cast}:
                votes = [vars(mark) | {"screener": mark.screener or UNNAMED, "column": column} for mark in cast]
                conflicts.setdefault(stage + APART + id, []).extend(votes)

    return {"waiting": waiting, "conflicts": conflicts}
