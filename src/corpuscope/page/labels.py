"""Labels on the page: the suspects and disputes of an audit, its ranked pool, and any other row."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd

from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.data.labels.corrections import judged, labels_meant
from corpuscope.audit.data.labels.row_keys import RowIndex
from corpuscope.audit.data.labels.spelling import joined
from corpuscope.audit.data.read.model import JOIN, NO_LABEL, Example
from corpuscope.audit.data.splits.order import in_reading_order
from corpuscope.audit.data.votes.ties import is_tied, untied
from corpuscope.audit.studies.suspects.review import review_sheet
from corpuscope.core.errors import InputError, listing
from corpuscope.core.spelling import in_order, label_key
from corpuscope.core.storage import records, store
from corpuscope.core.storage.files import digest
from corpuscope.journal.event import Event
from corpuscope.page.desk import Desk, Json, Value

CHECK, DISPUTES, ANNOTATE = "check", "disputes", "annotate"
TITLES = {CHECK: "Check labels", DISPUTES: "Disputes", ANNOTATE: "Annotate"}
KEYS = ["id", "document", "text"]
AROUND = 60  # rows of the document on either side
HELD_SECONDS = 600  # that a row on someone's screen is kept from the others


class LabelDesk(Desk):
    """Annotators share one list: a row that anyone has judged, or is looking at, is not shown to another."""

    def __init__(self, work: Path, journal: Path, tables: list[str], person: str) -> None:
        def table(name: str) -> pd.DataFrame:
            return store.read_frame(work / f"{name}.parquet")[0]

        corpus, stored = store.read_frame(work / "corpus.parquet")
        self.facts = records.load(CorpusFacts, stored)
        voted = {label for labels in table("votes").labels for label in labels}
        self.classes = self.facts.classes + in_order(voted - set(self.facts.classes))
        self.names = {label_key(name): name for name in self.classes}
        given = np.where(corpus.admitted | is_tied(corpus), "", self.facts.names[corpus.original])
        rows = pd.concat(
            [corpus.assign(label=given)[[*KEYS, "label", "order"]], table("pool")[[*KEYS, "label", "order"]]]
        )
        self.index = RowIndex((Example(**row) for row in rows.to_dict("records")), self.facts.has_ids)
        super().__init__(journal, self.index.place_of)
        self.sit_down(person)
        self.rows = rows.reset_index(drop=True)
        self.labelled, self.rows_of = len(corpus), self.rows.groupby("document").indices
        self.items: dict[str, Example] = {}
        self.advice: dict[str, Json] = {}
        self.queues: dict[str, list[str]] = {}
        if "suspects" in tables:
            labelled = untied(corpus)
            ranked = table("tables/suspects").merge(
                labelled[KEYS].assign(row=labelled.index).drop_duplicates(KEYS), on=KEYS
            )
            self._add(CHECK, review_sheet(labelled, ranked, table("tables/disagreements"), self.facts))
            if disputed := [token for token in self.queues[CHECK] if self.advice[token]["votes"]]:
                self.queues[DISPUTES] = disputed
        if "annotate_sentences" in tables and len(pool := table("tables/annotate_sentences")):
            self._add(ANNOTATE, pool.rename(columns={"predicted": "suggested"}))

    def _add(self, queue: str, sheet: pd.DataFrame) -> None:
        shown = sheet.merge(self.rows[[*KEYS, "order"]].drop_duplicates(KEYS), on=KEYS)
        shown = shown.reindex(columns=["order", "suggested", "votes", "kind"]).fillna("")
        advice = {self._token(self.index.rows[str(row.pop("order"))]): row for row in shown.to_dict("records")}
        self.advice, self.queues[queue] = advice | self.advice, list(advice)

    def _token(self, row: Example) -> str:
        self.items[token := digest(row.text, self.index.seen_as(row).key)[:24]] = row
        return token

    def token_of(self, event: Event) -> str:
        return self._token(row) if (row := self.index.rows.get(self.index.place_of(event) or "")) else ""

    def about(self) -> Json:
        return {
            "kind": "labels",
            "person": self.person,
            "queues": {queue: TITLES[queue] for queue in self.queues},
            "classes": self.classes,
            "several": self.facts.multi_label and {"join": JOIN, "none": NO_LABEL},
        }

    def waiting(self, queue: str) -> Iterator[str]:
        held = set()
        for file in self.follower.folder.glob(".showing_*"):
            with suppress(OSError):
                if file != self._showing and time.time() - file.stat().st_mtime < HELD_SECONDS:
                    held.add(file.read_text())
        return iter(sorted(self.queues.get(queue, ()), key=held.__contains__))

    @property
    def _showing(self) -> Path:
        return self.follower.folder / f".showing_{digest(self.person)[:8]}"

    def knows(self, token: str) -> bool:
        return token in self.items

    def _label(self, row: Example) -> str | None:
        """Only one that the next run will apply."""
        event = self.state.standing(self.state.slot_of(self.index.seen_as(row)))
        labels = judged(event, row, self.names, several=self.facts.multi_label) if event and event.value else ""
        return None if isinstance(labels, str) else joined(labels)

    def value_of(self, token: str) -> Value | None:
        return {"corrected": label} if (label := self._label(self.items[token])) else None

    def show(self, token: str) -> Json:
        row = self.items[token]
        with suppress(OSError):
            self._showing.parent.mkdir(parents=True, exist_ok=True)
            self._showing.write_text(token)
        rows = self._document(row.document) if row.document else [row]
        at = rows.index(row)
        before, after = (
            [{"text": other.text, "label": self._label(other) or other.label} for other in part]
            for part in (rows[max(at - AROUND, 0) : at], rows[at + 1 : at + 1 + AROUND])
        )
        advice = {"suggested": "", "votes": ""} | self.advice.get(token, {})
        is_doubted = advice["suggested"] not in ("", row.label)
        kind = "tie" if advice["votes"] else "unlabelled"
        kind = kind if not row.label else "suspect" if is_doubted else "dispute" if advice["votes"] else "accepted"
        return (
            dict(zip([*KEYS, "label"], row, strict=False)) | advice | {"kind": kind, "before": before, "after": after}
        )

    def _document(self, name: str) -> list[Example]:
        """The corpus is in reading order already, but unlabelled rows have to be fitted in."""
        places = self.rows_of.get(name, [])
        rows = [self.index.rows[str(order)] for order in self.rows.order.to_numpy()[places]]
        if all(place < self.labelled for place in places):
            return rows
        return in_reading_order(sorted(rows, key=lambda row: row.order))

    def heading(self, token: str) -> str:
        row = self.items[token]
        return f"{row.text} ({row.id}{', given as ' + row.label if row.label else ''})"

    def others_found(self, words: list[str]) -> Iterator[str]:
        rows = self.index.rows.values()
        return (self._token(row) for row in rows if all(word in f"{row.text} {row.id}".casefold() for word in words))

    def events_for(self, token: str, value: Value) -> list[Event]:
        if (labels := labels_meant(value.get("corrected", ""), self.names, several=self.facts.multi_label)) is None:
            raise InputError(f"That is not a class. Choose from {listing(self.classes)}.")
        return [self.index.seen_as(self.items[token])._replace(value=joined(labels))]

    def status(self) -> Json:
        with self.lock:
            self.catch_up()
            own = [self.items[token] for token in map(self.token_of, self.own_standing()) if token]
            judged = [(row.label, label) for row in own if (label := self._label(row))]
            checked = [label != corrected for label, corrected in judged if label]
            done = {self.token_of(events[-1]) for _, events in self.state.histories()} - {""}
            done = {token for token in done if self.value_of(token)}
            return {
                "counts": {name: len(set(tokens) - done) for name, tokens in self.queues.items()},
                "read": len(checked),
                "found_at": [place for place, changed in enumerate(checked, start=1) if changed],
                "annotated": len(judged) - len(checked),
                "current": True,
            }

    def close(self) -> None:
        self._showing.unlink(missing_ok=True)
