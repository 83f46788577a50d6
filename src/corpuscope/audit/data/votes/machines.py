"""Votes that machines cast. They are judged, and never counted."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from corpuscope.audit.data.labels.spelling import joined
from corpuscope.audit.data.read.model import Annotation, Dataset
from corpuscope.core.errors import InputError, listing, quoted
from corpuscope.core.spelling import label_key
from corpuscope.core.tables.table import cell_text, column_key

_KIND_COLUMNS = {"kind", "type", "annotatorkind", "annotatortype"}
_MACHINE_WORDS = {"machine", "llm", "model", "ai"}


def set_apart(
    name: str, annotations: list[Annotation], machines: Sequence[str]
) -> tuple[list[Annotation], list[Annotation]]:
    """The annotations without the machines' labels, and the machines' own."""
    annotators, keys = {a.annotator for a in annotations} - {""}, set(map(label_key, machines)) - {"none"}
    if unknown := [machine for machine in machines if label_key(machine) in keys - set(map(label_key, annotators))]:
        known = f"Choose from {listing(sorted(annotators), 30)}" if annotators else "The data names no annotators"
        raise InputError(f"{name}: the machine {quoted(unknown[0])} cast no vote. {known}.")
    named = {annotator for annotator in annotators if label_key(annotator) in keys}
    people = [a._replace(labels=()) if a.annotator in named else a for a in annotations] if named else annotations
    return people, [a for a in annotations if a.annotator in named and a.labels]


def marked_as_machines(dataset: Dataset) -> list[str]:
    """The annotators that a column of the data says are machines. The cells must have been kept."""
    found: dict[str, None] = {}
    for file in dataset.files:
        if who := file["chosen"].get("annotator"):
            for column in (
                column
                for column in file["columns"]
                if column_key(column) in _KIND_COLUMNS - {column_key(file["chosen"]["label"] or "")}
            ):
                rows: list[dict[str, Any]] = [row.cells for row, _ in dataset.written]
                found |= {
                    cell_text(c.get(who)): None for c in rows if label_key(cell_text(c.get(column))) in _MACHINE_WORDS
                }
    return list(filter(None, found))


def machines_table(dataset: Dataset) -> pd.DataFrame:
    """The votes on every text that a machine labelled. `label` is the people's."""
    rows = {row.order: row for row in (*dataset.rows, *dataset.tied, *dataset.pool)}
    table = [
        (order, *rows[order][:4], vote.annotator, joined(vote.labels), is_machine)
        for order, own in dataset.machine_votes.items()
        if order in rows
        for is_machine, votes in ((False, dataset.votes.get(order, ())), (True, own))
        for vote in votes
        if vote.annotator
    ]
    columns = ["order", "id", "document", "text", "label", "annotator", "vote", "is_machine"]
    return pd.DataFrame(table, columns=columns).astype({"is_machine": bool})
