"""The ledger: each screener's present decision on each of today's records, and the order of reading."""

from dataclasses import dataclass, field
from functools import cached_property

from corpuscope.screening.ledger import marks
from corpuscope.screening.ledger.marks import Mark, Team

Order = list[str | None]  # None stands for a row that was deleted
SCREENING, FULL_TEXT, CODING = "screening", "full text", "coding"  # the stages
DECISION, STUDY, OWN = "decision", "study", "own:"  # their fields, besides the columns of codes
LATE = "late"  # the version of a record that went first in the list, as it joined after the reading began


@dataclass
class Ledger:
    """Of one stage. Every id is that of the record's row in the next sheet."""

    list_version: str
    team: Team = field(default_factory=Team)
    round: int = 1  # the one that comes next
    rounds: int = 0  # that have been read
    sheet: str = ""  # the id under which the next sheets are issued
    marks: dict[str, list[Mark]] = field(default_factory=dict)  # at most one for each screener
    blind: dict[str, dict[str, str]] = field(default_factory=dict)  # what each had decided before seeing the others'
    order: Order = field(default_factory=list)  # down to the last decision, with the records that were skipped
    versions: dict[str, str] = field(default_factory=dict)  # of the list, for a decision made on another than today's
    joined: dict[str, list[str]] = field(
        default_factory=dict
    )  # by such a version, the records that it lacked, if known
    earlier: dict[str, str] = field(default_factory=dict)  # the version, for decisions before a restart of the test
    late: list[str] = field(default_factory=list)  # found if included, and never a draw
    added: dict[str, dict[str, dict[str, str]]] = field(default_factory=dict)  # own columns, by name, screener and id
    on_page: bool = False  # whether any of it was entered on the reading page

    @cached_property
    def outcomes(self) -> dict[str, Mark]:
        """Of the records that anyone has decided, in reading order."""
        every = ((id, marks.outcome(self.marks[id])) for id in self.order if id and id in self.marks)
        return {id: mark for id, mark in every if mark.decision}

    @cached_property
    def finished(self) -> dict[str, Mark]:
        """Without those that await another screener."""
        return {id: mark for id, mark in self.outcomes.items() if not self.readers_needed(id)}

    @cached_property
    def decisions(self) -> dict[str, bool]:
        """Whether each decided record goes on to full text, as a maybe and an open conflict do."""
        return {id: mark.decision != "exclude" for id, mark in self.outcomes.items()}

    @cached_property
    def screeners(self) -> list[str]:
        """Those of the config, and then any others who decided. "" is whoever gave no name."""
        deciding = {mark.screener for listed in self.marks.values() for mark in marks.votes(listed)}
        return list(dict.fromkeys([*self.team.names, *sorted(deciding)]))

    def mark_of(self, id: str, screener: str) -> Mark | None:
        return next((mark for mark in self.marks.get(id, ()) if mark.screener == screener), None)

    def readers_needed(self, id: str | None) -> int:
        listed = self.marks.get(id or "", ())
        if not listed:
            return self.team.per_record
        return 0 if marks.settlement(listed) else max(self.team.per_record - len(marks.votes(listed)), 0)

    def is_open(self, id: str) -> bool:
        """Whether it is a conflict that nobody has settled."""
        return marks.disagree(self.marks.get(id, ())) and not marks.settlement(self.marks[id])

    def conflicts(self, *, settled: bool = False) -> list[str]:
        disputed = [id for id in self.order if id and marks.disagree(self.marks.get(id, ()))]
        return [id for id in disputed if bool(marks.settlement(self.marks[id])) == settled]
