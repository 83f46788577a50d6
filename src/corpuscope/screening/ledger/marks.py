"""What one person entered for one record, and what several such marks come to."""

import json
from collections.abc import Collection, Iterable
from dataclasses import astuple, dataclass

from corpuscope.journal.event import CONSENSUS

DECISIONS = ("include", "exclude", "maybe")
CHOICES = {"screening": DECISIONS, "full text": ("include", "exclude", "not retrieved", "awaiting")}
SEPARATOR = " | "  # between entries that share a cell


@dataclass(frozen=True)
class Mark:
    decision: str | None  # None for a note on an undecided record, or a decision that was taken back
    screener: str = ""
    reason: str = ""
    note: str = ""
    round: int = 1


@dataclass(frozen=True)
class Team:
    """The screeners that the config names. Without any, one decision is enough for a record."""

    names: tuple[str, ...] = ()
    per_record: int = 1

    @classmethod
    def of(cls, names: Iterable[str], per_record: int | None) -> "Team":
        listed = tuple(names)
        return cls(listed, per_record or len(listed) or 1)

    @property
    def has_shares(self) -> bool:
        return self.per_record < len(self.names)


def votes(marks: Collection[Mark]) -> list[Mark]:
    """The screeners' own decisions."""
    return [mark for mark in marks if mark.decision and mark.screener != CONSENSUS]


def disagree(marks: Collection[Mark]) -> bool:
    return len({mark.decision for mark in votes(marks)}) > 1


def settlement(marks: Collection[Mark]) -> Mark | None:
    return next((mark for mark in marks if mark.decision and mark.screener == CONSENSUS), None)


def outcome(marks: Collection[Mark]) -> Mark:
    """The team's decision as one mark. An open conflict is a maybe."""
    if len(marks) == 1:
        return next(iter(marks))
    cast, notes = votes(marks), joined(mark.note for mark in marks)
    settled = settlement(marks)
    decision = settled.decision if settled else "maybe" if disagree(marks) else cast[0].decision if cast else None
    reasons = {mark.reason.casefold(): mark.reason for mark in cast if mark.decision == decision}
    return Mark(
        decision,
        CONSENSUS if settled else joined(mark.screener for mark in cast),
        (settled.reason if settled else "") or joined(reasons[key] for key in sorted(reasons)),
        notes,
        max((mark.round for mark in marks), default=1),
    )


def joined(cells: Iterable[str]) -> str:
    filled = list(dict.fromkeys(filter(None, cells)))
    if len(filled) == 1:
        return filled[0]
    return SEPARATOR.join(dict.fromkeys(part for cell in filled for part in cell.split(SEPARATOR) if part))


def packed(marks: Iterable[Mark]) -> str:
    """For the cell that carries several people's marks in one row."""
    return json.dumps([astuple(mark) for mark in marks], ensure_ascii=False)


def unpacked(cell: str) -> list[Mark]:
    """Raises ValueError if the cell has been damaged."""
    marks = []
    for values in json.loads(cell) if cell.startswith("[") else [None]:
        match values:
            case [str() | None, str(), str(), str(), int()]:
                marks.append(Mark(*values))
            case _:
                raise ValueError(cell)
    return marks
