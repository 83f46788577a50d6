"""Labels on the page: the suspects and disputes of an audit, and its ranked pool."""

from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

import pandas as pd

from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.data.labels.corrections import LOG, labels_meant
from corpuscope.audit.data.labels.spelling import joined
from corpuscope.audit.data.read.model import JOIN, NO_LABEL, Example
from corpuscope.audit.data.splits.order import in_reading_order
from corpuscope.audit.data.votes.ties import untied
from corpuscope.audit.studies.suspects.review import review_sheet
from corpuscope.core.errors import InputError, listing
from corpuscope.core.files.spreadsheet_text import comparable
from corpuscope.core.output.folder import WORK
from corpuscope.core.spelling import in_order, label_key
from corpuscope.core.storage import records, store
from corpuscope.page.desk import Desk, Json, Value, log_path
from corpuscope.page.log import Log, Row
from corpuscope.plan.page_logs import logs_in

CHECK, ANNOTATE = "check", "annotate"
KEYS = ["id", "document", "text"]
AROUND = 60  # rows of the document on either side


def _token(row: Row) -> str:
    return sha256("\n".join(comparable(row[key]) for key in KEYS).encode()).hexdigest()[:24]


class LabelDesk(Desk):
    """Annotators share one list: a row that anyone has judged is not shown again."""

    def __init__(self, out: Path, name: str, tables: list[str], person: str) -> None:
        super().__init__(Log(log_path(out / name, "corrections", person), LOG))
        self.person, self.folder, work = person, out / name, out / WORK / name

        def table(name: str) -> pd.DataFrame:
            return store.read_frame(work / f"{name}.parquet")[0]

        with_ties, stored = store.read_frame(work / "corpus.parquet")
        corpus = untied(with_ties)
        self.facts, votes = records.load(CorpusFacts, stored), table("votes")
        voted = {label for labels in votes.labels for label in labels}
        self.classes = self.facts.classes + in_order(voted - set(self.facts.classes))
        tied = votes[(votes.label == "") & (votes.adjudicated == "")].drop_duplicates("order")
        parts = corpus.assign(label=self.facts.names[corpus.label]), tied, table("pool")
        self.rows = pd.concat([part[[*KEYS, "label", "order"]] for part in parts], ignore_index=True)
        self.labelled, self.rows_of = len(corpus), self.rows.groupby("document").indices

        self.items: dict[str, Json] = {}
        self.queues: dict[str, list[str]] = {}
        if "suspects" in tables:
            rows = corpus[KEYS].assign(row=range(len(corpus))).drop_duplicates(KEYS)
            ranked = table("tables/suspects").merge(rows, on=KEYS)
            self._add(CHECK, review_sheet(corpus, ranked, table("tables/disagreements"), self.facts))
        if "annotate_sentences" in tables and len(pool := table("tables/annotate_sentences")):
            self._add(ANNOTATE, pool.rename(columns={"predicted": "suggested"}).assign(label="", kind="unlabelled"))
        self.values = {
            token: {"corrected": item["corrected"]} for token, item in self.items.items() if item["corrected"]
        }
        self._others: dict[Path, Log] = {}
        self.catch_up()

    def _add(self, queue: str, sheet: pd.DataFrame) -> None:
        names = [*KEYS, "label", "suggested", "corrected", "votes", "kind", "score"]
        shown = sheet.reindex(columns=names).astype(object)
        items = {_token(item): item for item in shown.where(shown.notna(), "").to_dict("records")}
        self.items, self.queues[queue] = items | self.items, list(items)

    def catch_up(self) -> None:
        lines = [(row, True) for row in self.log.rows(self.log.new_lines())]
        for path in logs_in(self.folder, "corrections"):
            if path != self.log.path:
                log = self._others.setdefault(path, Log(path, LOG))
                lines += [(row, False) for row in log.rows(log.new_lines())]
        for row, is_own in sorted(lines, key=lambda line: line[0]["time"]) if self._others else lines:
            if is_own:
                self.replay([row])
            else:
                self.enter(*self.entry_of(row))

    def about(self) -> Json:
        titles = {CHECK: "Check labels", ANNOTATE: "Annotate"}
        return {
            "kind": "labels",
            "person": self.person,
            "queues": {queue: titles[queue] for queue in self.queues},
            "classes": self.classes,
            "several": self.facts.multi_label and {"join": JOIN, "none": NO_LABEL},
        }

    def waiting(self, queue: str) -> Iterator[str]:
        return iter(self.queues.get(queue, ()))

    def knows(self, token: str) -> bool:
        return token in self.items

    def show(self, token: str) -> Json:
        item = self.items[token]
        rows = self._document(item["document"]) if item["document"] else []
        at = next((n for n, row in enumerate(rows) if (row.id, row.text) == (item["id"], item["text"])), 0)

        def shown(part: list[Example]) -> list[Row]:
            now = (self.values.get(_token(row._asdict()), {}).get("corrected", row.label) for row in part)
            return [{"text": row.text, "label": label} for row, label in zip(part, now, strict=True)]

        return item | {"before": shown(rows[max(at - AROUND, 0) : at]), "after": shown(rows[at + 1 : at + 1 + AROUND])}

    def _document(self, name: str) -> list[Example]:
        """The corpus is in reading order already, but tied and unlabelled rows have to be fitted in."""
        places = self.rows_of.get(name, [])
        rows = [Example(**row) for row in self.rows.iloc[places].to_dict("records")]
        if all(place < self.labelled for place in places):
            return rows
        return in_reading_order(sorted(rows, key=lambda row: row.order))

    def heading(self, token: str) -> str:
        item = self.items[token]
        return f"{item['text']} ({item['id']}{', was ' + item['label'] if item['label'] else ''})"

    def entry_of(self, row: Row) -> tuple[str, Value | None]:
        return _token(row), {"corrected": row["corrected"]} if row["corrected"] else None

    def cells(self, token: str, value: Value | None) -> Row:
        corrected, names = "", {label_key(name): name for name in self.classes}
        if value is not None:
            if (labels := labels_meant(value.get("corrected", ""), names, several=self.facts.multi_label)) is None:
                raise InputError(f"That is not a class. Choose from {listing(self.classes)}.")
            corrected = joined(labels)
        item = self.items[token]
        return {key: item[key] for key in (*KEYS, "label")} | {"corrected": corrected, "annotator": self.person}

    def status(self) -> Json:
        with self.lock:
            self.catch_up()
            judged = [(self.items[token]["label"], value["corrected"]) for token, value in self.values.items()]
            checked = [label != corrected for label, corrected in judged if label]
            return {
                "counts": {name: len(set(tokens) - self.values.keys()) for name, tokens in self.queues.items()},
                "read": len(checked),
                "found_at": [place for place, changed in enumerate(checked, start=1) if changed],
                "annotated": len(judged) - len(checked),
                "current": True,
            }
