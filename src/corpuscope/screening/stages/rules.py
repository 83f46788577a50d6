"""Which values a review allows: the protocol's reasons, and the codes."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import pandas as pd

from corpuscope.core.errors import InputError, listing, quoted
from corpuscope.core.spelling import in_order, label_key
from corpuscope.core.tables.table import column_key
from corpuscope.journal.event import Event
from corpuscope.screening.ledger.ledger import CODING, DECISION, FULL_TEXT, SCREENING
from corpuscope.screening.records.collection import HISTORY
from corpuscope.screening.stages.protocol import Protocol

JOIN, NO_CODE = "; ", "none"
FEWEST_CODED = 20  # papers, before codes are suggested


def codes_in(cell: str) -> list[str]:
    return [
        code for part in re.split(r"[;\n|]", cell) if (code := " ".join(part.split())) and label_key(code) != NO_CODE
    ]


def cells_of(fields: Iterable[str], column: str) -> list[str]:
    """Of records as their files have them. A repeated field is joined."""
    key = column_key(column)
    return [JOIN.join(value for name, value in json.loads(own) if value and column_key(name) == key) for own in fields]


@dataclass(frozen=True)
class Rules:
    protocol: Protocol = field(default_factory=Protocol)
    codes: dict[str, list[str]] = field(default_factory=dict)  # by column: the protocol's, and those of the history

    @classmethod
    def of(cls, protocol: Protocol, columns: Sequence[str], records: pd.DataFrame) -> "Rules":
        codes = {}
        for column in dict.fromkeys([*columns, *protocol.codes]):
            past = records.fields[records.role == HISTORY]
            used = Counter(code for cell in cells_of(past, column) for code in codes_in(cell))
            spelt = {label_key(code): code for code, _ in reversed(used.most_common())}
            listed = protocol.codes.get(column, [])
            codes[column] = listed + in_order(code for key, code in spelt.items() if key not in map(label_key, listed))
            if not codes[column]:
                raise InputError(
                    f"No past record has a code under {quoted(column)}. Check --codes, or list them in the protocol."
                )
        return cls(protocol, codes)

    def reasons(self, stage: str) -> list[str]:
        return {SCREENING: self.protocol.reasons.screening, FULL_TEXT: self.protocol.reasons.full_text}.get(stage, [])

    def spelt(self, column: str, cell: str) -> str:
        """In the list's spelling and order, so that equal codings are equal text."""
        given = {label_key(code): code for code in codes_in(cell)}
        known = [code for code in self.codes.get(column, ()) if given.pop(label_key(code), None)]
        return JOIN.join([*known, *given.values()]) or (NO_CODE if cell.strip() else "")

    def tidied(self, event: Event) -> Event:
        if event.stage == CODING:
            return event._replace(value=self.spelt(event.field, event.value))
        fixed = {label_key(reason): reason for reason in self.reasons(event.stage)}
        return event._replace(reason=fixed.get(label_key(event.reason), event.reason)) if event.reason else event

    def fault_in(self, event: Event) -> str:
        """Of a new decision that has been tidied. Earlier ones stay as they are when the protocol changes."""
        if event.stage == CODING and (unknown := set(codes_in(event.value)) - set(self.codes.get(event.field, ()))):
            known = listing(self.codes.get(event.field, ()), 30)
            return (
                f"{quoted(min(unknown))} is no code of {event.field} (choose from {known}, or add it to the protocol)"
            )
        fixed = self.reasons(event.stage) if (event.field, event.value) == (DECISION, "exclude") else []
        if fixed and event.reason not in fixed and (event.reason or event.stage == FULL_TEXT):
            wrong = (
                f"{quoted(event.reason)} is not a reason of the protocol"
                if event.reason
                else "the exclusion has no reason"
            )
            return f"{wrong} (choose one of {listing(fixed, 30)})"
        return ""
