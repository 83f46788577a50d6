"""Which of today's rows a person labelled. A row is known by its document, its text and its old label."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from corpuscope.audit.data.read.model import Dataset, Example
from corpuscope.core.files.spreadsheet_text import comparable
from corpuscope.journal.event import SETTLE, Event, key_of

LABEL = "label"  # the stage, and its one field


class RowIndex:
    """`rows` have the labels that the files give them. `has_ids` is false where the ids only number the rows."""

    def __init__(self, rows: Iterable[Example], has_ids: bool) -> None:
        self.rows, self.has_ids = {str(row.order): row for row in sorted(rows, key=lambda row: row.order)}, has_ids

    @classmethod
    def of(cls, dataset: Dataset) -> "RowIndex":
        return cls((*dataset.rows, *dataset.tied, *dataset.pool), dataset.has_ids)

    @cached_property
    def _by_text(self) -> dict[str, list[Example]]:
        by_text = defaultdict(list)
        for row in self.rows.values():
            by_text[comparable(row.text)].append(row)
        return by_text

    def _copies(self, text: str, document: str) -> list[Example]:
        rows = self._by_text.get(comparable(text), [])
        return [row for row in rows if not (document and row.document) or row.document == document]

    def seen_as(self, row: Example) -> Event:
        copies = self._copies(row.text, row.document)
        copy = f"{copies.index(row) + 1} of {len(copies)}" * (len(copies) > 1)
        key = key_of({"document": row.document, "label": row.label, "copy": copy})
        return Event(action=SETTLE, stage=LABEL, field=LABEL, id=row.id, title=row.text, key=key)

    def place_of(self, event: Event) -> str | None:
        """The row's `order`."""
        copies, (nth, _, count) = (
            self._copies(event.title, event.clues.get("document", "")),
            event.clues.get("copy", "").partition(" of "),
        )
        by_id = [row for row in copies if row.id == event.id]
        if count == str(len(copies)):  # ids that number the rows shift when rows are added, and so may the user's own
            found = [copies[int(nth) - 1]]
            found = [] if self.has_ids and by_id and found[0] not in by_id else found
        elif count:
            found = by_id * self.has_ids
        else:
            found = by_id or [row for row in copies if bool(row.label) == bool(event.clues.get("label"))] or copies
        return str(found[0].order) if len(found) == 1 or (found and by_id == found) else None
