"""The ledgers of all stages. Each is about the records that the one before has passed on."""

from dataclasses import dataclass, field

from corpuscope.journal.fold import State
from corpuscope.screening.ledger.fold import stage_ledger
from corpuscope.screening.ledger.identity import Candidates
from corpuscope.screening.ledger.ledger import CODING, DECISION, FULL_TEXT, STUDY, Ledger
from corpuscope.screening.ledger.marks import Team
from corpuscope.screening.stages.rules import Rules

AWAITING, NOT_RETRIEVED = "awaiting", "not retrieved"


@dataclass
class Review:
    screening: Ledger
    full_text: Ledger
    studies: Ledger
    coding: dict[str, Ledger] = field(default_factory=dict)  # by column
    sought: list[str] = field(default_factory=list)
    included: list[str] = field(default_factory=list)
    has_full_text: bool = False  # whether the review uses that stage

    def full_text_of(self, id: str) -> str:
        """A report on which the readers disagree, or that lacks one of them, still awaits its decision."""
        decision = mark.decision if (mark := self.full_text.finished.get(id)) else None
        return AWAITING if decision in (None, "maybe") else str(decision)

    def study_of(self, id: str) -> str:
        return str(mark.decision) if (mark := self.studies.outcomes.get(id)) else ""

    def codes_of(self, id: str, column: str) -> str:
        ledger = self.coding[column]
        return str(mark.decision) if (mark := ledger.outcomes.get(id)) and not ledger.is_open(id) else ""


def review_of(state: State, candidates: Candidates, screening: Ledger, rules: Rules) -> Review:
    def stage(name: str, listed: list[str], field: str = DECISION, team: Team = screening.team) -> Ledger:
        ledger = stage_ledger(state, candidates, team, name, dict.fromkeys(listed), field)
        ledger.sheet = screening.sheet
        return ledger

    sought = [id for id, mark in screening.finished.items() if mark.decision != "exclude"]
    review = Review(screening, stage(FULL_TEXT, sought), stage(FULL_TEXT, sought, STUDY, Team()), sought=sought)
    review.has_full_text = bool(review.full_text.outcomes or rules.reasons(FULL_TEXT))
    decision = review.full_text_of if review.has_full_text else lambda id: screening.finished[id].decision
    review.included = [id for id in sought if decision(id) == "include"]
    review.coding = {column: stage(CODING, review.included, column) for column in rules.codes}
    return review


def left_behind(state: State, review: Review, candidates: Candidates) -> dict[str, str]:
    """By an event's id, why a decision of a later stage does not count now."""
    reasons, passed = {}, {FULL_TEXT: set(review.sought), CODING: set(review.included)}
    for slot, (*_, event) in state.histories():
        if slot.stage in passed and event.value and slot.place in candidates.listed:
            if slot.place not in passed[slot.stage]:
                reasons[event.event] = "the record has been excluded or reopened at an earlier stage"
            elif slot.stage == CODING and slot.field not in review.coding:
                reasons[event.event] = "this column is not among the codes now"
    return reasons
