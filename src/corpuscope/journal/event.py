"""One thing that a person did. docs/journal.md describes the columns."""

import json
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple

# Actions that give a field its value. Each person has a value of their own, but there is only one settlement.
SET, SETTLE = "set", "settle"
# Actions on other events: take back the one named in `replaces`, all from `source`, or name whoever gave no name.
UNDO, FORGET, NAME = "undo", "forget", "name"
# Actions that record a circumstance: a file taken in, a row passed over, a conflict shown, the members of a list.
INTAKE, SKIP, SHOWN, LIST = "intake", "skip", "shown", "list"
PAGE, SHEET, TOOL, MACHINE = "page", "sheet", "another tool", "machine"
CONSENSUS = "consensus"  # who holds a settlement
UNNAMED = "unnamed"  # how tables show the person who gave no name


class Event(NamedTuple):
    time: str = ""
    action: str = SET
    person: str = ""
    origin: str = SHEET
    stage: str = ""
    id: str = ""  # of the record or row when it was decided. It only tells copies apart.
    title: str = ""  # or the row's text
    field: str = ""
    value: str = ""  # empty takes a decision back
    reason: str = ""
    note: str = ""
    round: int = 1
    rank: int = 0  # 0 where there was none
    version: str = ""  # of the list
    key: str = ""  # as JSON, the rest of what the person saw
    source: str = ""
    sheet: str = ""  # the id under which the sheet was issued
    carried: str = ""  # not empty if a sheet only repeated it, so that it counts below all else
    replaces: str = ""
    event: str = ""  # 32 hexadecimal digits

    @property
    def clues(self) -> Mapping[str, str]:
        return _parsed(self.key)

    @property
    def content(self) -> tuple[str, ...]:
        """Line ends and spacing change on the way through a spreadsheet."""
        return tuple("".join(cell.split()) for cell in (self.value, self.reason, self.note))


@lru_cache(200_000)
def _parsed(key: str) -> Mapping[str, str]:
    return json.loads(key or "{}")


def key_of(clues: Mapping[str, str]) -> str:
    return json.dumps({name: clue for name, clue in clues.items() if clue}, ensure_ascii=False)


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
