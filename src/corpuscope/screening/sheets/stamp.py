"""The stamp on each row of a sheet: the round that the sheet is for, and what the row held when it was written.

It tells a decision that was carried over from one that has been changed or taken back. So old and new sheets can
be passed together, in any order, and the newest entry counts.
"""

import re
from hashlib import sha256
from typing import NamedTuple

from corpuscope.core.files.spreadsheet_text import comparable
from corpuscope.screening.ledger.marks import Mark

_FORM = re.compile(r"r(\d{1,6})(?:-([iemn])([0-9a-f]{6}))?")


class Stamp(NamedTuple):
    round: int
    letter: str = ""  # the first of the decision's, or n for a mere note
    checksum: str = ""

    @classmethod
    def of(cls, round: int, mark: Mark | None) -> "Stamp":
        if not mark or not (mark.decision or mark.reason or mark.note):
            return cls(round)
        texts = f"{comparable(mark.reason)}\n{comparable(mark.note)}"
        return cls(round, (mark.decision or "n")[0], sha256(texts.encode()).hexdigest()[:6])

    @classmethod
    def read(cls, cell: str) -> "Stamp | None":
        found = _FORM.fullmatch(cell)
        return cls(int(found[1]), found[2] or "", found[3] or "") if found else None

    @property
    def was_decided(self) -> bool:
        return self.letter not in ("", "n")

    def __str__(self) -> str:
        return f"r{self.round}" + (f"-{self.letter}{self.checksum}" if self.letter else "")
