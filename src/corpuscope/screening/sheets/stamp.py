"""The stamp on each row of a sheet: the round, what the row held when it was written, and the sheet's id.

It tells a decision that was carried over from one that has been changed or taken back.
"""

import re
from hashlib import sha256
from typing import NamedTuple

from corpuscope.core.files.spreadsheet_text import comparable
from corpuscope.screening.ledger.marks import Mark

_FORM = re.compile(r"r(\d{1,6})(?:-([iemnra])([0-9a-f]{6}))?(?:-s([0-9a-f]{8,12}))?")


class Stamp(NamedTuple):
    round: int
    letter: str = ""  # the first of the decision's last word, or n for a mere note
    checksum: str = ""
    sheet: str = ""  # empty up to version 0.2.0

    @classmethod
    def of(cls, round: int, mark: Mark | None, sheet: str = "") -> "Stamp":
        if not mark or not (mark.decision or mark.reason or mark.note):
            return cls(round, sheet=sheet)
        texts = f"{comparable(mark.reason)}\n{comparable(mark.note)}"
        return cls(round, (mark.decision or "n").split()[-1][0], sha256(texts.encode()).hexdigest()[:6], sheet)

    @classmethod
    def read(cls, cell: str) -> "Stamp | None":
        found = _FORM.fullmatch(cell)
        return cls(int(found[1]), *(part or "" for part in found.groups()[1:])) if found else None

    @property
    def was_decided(self) -> bool:
        return self.letter not in ("", "n")

    def __str__(self) -> str:
        return (
            f"r{self.round}"
            + f"-{self.letter}{self.checksum}" * bool(self.letter)
            + f"-s{self.sheet}" * bool(self.sheet)
        )
