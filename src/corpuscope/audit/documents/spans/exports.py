"""Exports that hold each text with its spans: those of Label Studio, doccano and Prodigy."""

import json
from contextlib import suppress
from typing import Any

from corpuscope.audit.data.formats.nested import with_inner_fields
from corpuscope.audit.data.formats.tools import exports as tools
from corpuscope.audit.data.formats.values import CONTROLS
from corpuscope.audit.data.read import columns
from corpuscope.audit.data.read.model import Choices
from corpuscope.audit.documents.spans.model import Marked, Span
from corpuscope.core.errors import InputError, listing
from corpuscope.core.files.source import Skipped
from corpuscope.core.tables.table import Row, Table, cell_text

_SPANS = "spans"


def with_spans(table: Table, choices: Choices) -> tuple[Table, str] | None:
    """A row for each text and annotator, and its column of spans. None where the texts have labels as a whole."""
    if tools.is_label_studio(table):
        return _from_label_studio(table, choices.label)
    labels = table.named(columns.names_for("label", choices) | {"accept"})
    found = [column for column in (labels if choices.label else table.columns) if _holds_spans(table, column)]
    found = [column for column in found if column != "tokens"]
    others = (cells.get(column) for column in labels if column not in found for _, cells in table.rows)
    if not found or (not choices.label and any(value not in (None, "", []) for value in others)):
        return None
    if len(found) > 1:
        raise InputError(f"{table.name}: name the set of spans with --label; candidates: {listing(found)}.")
    void = tools.superseded(table)
    for place, cells in table.rows if tools.is_prodigy(table) else ():
        if cells.get("answer") in ("ignore", "reject"):
            void.add(place)
            table.skipped.append(Skipped(table.name, place, f"the annotator chose {cells['answer']}"))
    rows = [Row(place, _with_meta(cells)) for place, cells in table.rows if place not in void]
    return with_inner_fields(table.with_rows(rows)), found[0]


def _with_meta(cells: dict[str, Any]) -> dict[str, Any]:
    person = cells.get("_annotator_id") or cells.get("_session_id")
    return (
        (cells["meta"] if isinstance(cells.get("meta"), dict) else {})
        | cells
        | ({"annotator": person} if person else {})
    )


def _from_label_studio(table: Table, control: str | None) -> tuple[Table, str] | None:
    with suppress(AttributeError, KeyError, TypeError):  # the reader of whole texts names a broken layout
        done = {place: tools.finished_annotations(task) for place, task in table.rows}
        results = [result for notes in done.values() for note in notes for result in note.get("result") or []]
        marking = sorted({r["from_name"] for r in results if r["type"] == "labels" and "start" in r["value"]})
        of_whole = any(r["type"] in CONTROLS and "start" not in r["value"] for r in results)
        if control not in marking and (of_whole or not marking):
            return None
        if control not in marking and len(marking) > 1:
            raise InputError(f"{table.name}: name the set of spans with --label; candidates: {listing(marking)}.")
        chosen = control if control in marking else marking[0]
        rows = [
            Row(
                place,
                task["data"]
                | {"id": task.get("id", place), "annotator": note.get("completed_by")}
                | {
                    _SPANS: [r["value"] for r in note.get("result") or [] if r.get("from_name") == chosen]
                    if note
                    else None
                },
            )
            for place, task in table.rows
            for note in done[place] or [{}]
        ]
        return table.with_rows(rows, "Label Studio JSON"), _SPANS
    return None


def _listed(value: Any) -> Any:
    with suppress(ValueError):
        return json.loads(value) if isinstance(value, str) and value.startswith(("[{", "[[")) else value
    return value


def _holds_spans(table: Table, column: str) -> bool:
    first = _listed(
        next((value for _, cells in table.rows if (value := cells.get(column)) not in (None, "", [])), None)
    )
    return isinstance(first, list) and bool(_spans("", first[0]))


def _spans(place: str, item: Any) -> list[Span]:
    match item:
        case {"start": int(start), "end": int(end), "labels": list(labels)}:
            return [Span(place, start, end, cell_text(label), str(item.get("text") or "")) for label in labels]
        case {"start": int(start), "end": int(end), "label": label}:
            return [Span(place, start, end, cell_text(label), str(item.get("text") or ""))]
        case [int(start), int(end), str(label)] | {"start_offset": int(start), "end_offset": int(end), "label": label}:
            return [Span(place, start, end, cell_text(label))]
    return []


def marked_texts(
    table: Table, column: str, choices: Choices, *, alone: bool
) -> tuple[list[Marked], dict[str, str | None]]:
    chosen, marked = columns.choose(table, choices, labelled=False)[0], []
    for number, (place, cells) in enumerate(table.rows, start=1):
        cell, items = {role: cells.get(name or "") for role, name in chosen.items()}, _listed(cells.get(column)) or []
        spans = [_spans(place, item) for item in items] if isinstance(items, list) else [[]]
        if not all(spans) or not isinstance(cell["text"], str):
            raise InputError(
                f"{table.name}, {place}: not a text with spans that each have offsets and a label. Mend it."
            )
        person = cell["annotator"].get("id") if isinstance(cell["annotator"], dict) else cell["annotator"]
        name = cell_text(cell["document"]) or f"{table.name}:" * (not alone) + (cell_text(cell["id"]) or str(number))
        own = Marked(table.name, name, cell["text"], cell_text(person), [span for some in spans for span in some])
        own.is_read = bool(spans or own.annotator or cells.get("answer"))
        marked.append(own)
    return marked, chosen | {"label": column}
