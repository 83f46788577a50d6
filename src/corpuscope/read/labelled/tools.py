"""Flatten the nested exports of annotation tools into rows of text, label and annotator."""

from dataclasses import replace
from typing import Any

from corpuscope.errors import InputError, listing
from corpuscope.read.source import Skipped
from corpuscope.read.tables.table import Row, Table, cell_text

PRODIGY_ANSWERS = ("accept", "reject", "ignore")


def is_label_studio(table: Table) -> bool:
    first = table.rows[0].cells if table.rows else {}
    return isinstance(first.get("data"), dict) and bool({"annotations", "completions"} & set(table.columns))


def is_prodigy(table: Table) -> bool:
    answers = [row.cells.get("answer") for row in table.rows]
    return table.format.startswith("JSON") and any(answers) and all(a in (*PRODIGY_ANSWERS, None) for a in answers)


def flatten_label_studio(table: Table, control: str | None) -> Table:
    """One row per annotation. `control` picks one set of choices where a project has several."""
    try:
        done = {row.place: _finished_annotations(row.cells) for row in table.rows}
        controls = sorted({name for notes in done.values() for note in notes for name in _choices(note)})
        if control not in controls and (len(controls) > 1 or control not in (None, "label")):
            raise InputError(f"{table.name}: name the set of choices with --label; candidates: {listing(controls)}.")
        chosen = control if control in controls else next(iter(controls), "")
        rows = [
            Row(
                place,
                task["data"]
                | {"id": task.get("id", place), "annotation_id": number, "annotator": number}
                | {"label": _choices(note).get(chosen, [])},
            )
            for place, task in table.rows
            for number, note in enumerate(done[place] or [{}])
        ]
    except (AttributeError, KeyError, TypeError):
        raise InputError(f"{table.name}: a task is not in Label Studio's layout. Export it again as JSON.") from None
    return _with_rows(table, "Label Studio JSON", rows)


def _finished_annotations(task: dict[str, Any]) -> list[dict[str, Any]]:
    """Each person's last annotation that was not cancelled. Predictions are no labels."""
    latest = {}
    for number, note in enumerate(task.get("annotations") or task.get("completions") or []):
        if not (note.get("was_cancelled") or note.get("skipped")):
            person = note.get("completed_by", f"unnamed {number}")
            latest[str(person.get("id", person) if isinstance(person, dict) else person)] = note
    return list(latest.values())


def _choices(annotation: dict[str, Any]) -> dict[str, list[str]]:
    results = [result for result in annotation.get("result") or [] if result.get("type") == "choices"]
    return {result.get("from_name", ""): result["value"]["choices"] for result in results}


def flatten_prodigy(table: Table) -> Table:
    asked = {cell_text(row.cells.get("label")) for row in table.rows if "accept" not in row.cells}
    rows, skipped = [], list(table.skipped)
    for place, task in table.rows:
        answer, label = task.get("answer"), task.get("label")
        binary = "accept" not in task and "options" not in task
        if answer == "ignore":
            skipped.append(Skipped(table.name, place, "the annotator chose ignore"))
            continue
        if answer == "reject" and not (binary and len(asked) == 1):
            skipped.append(Skipped(table.name, place, "rejected, which names no class in a task with several"))
            continue
        if answer is None:
            label = None
        elif not binary:
            label = task.get("accept")
        elif answer == "reject":
            label = f"not {label}" if label else "reject"
        meta = task["meta"] if isinstance(task.get("meta"), dict) else {}
        cells = meta | task | {"label": label if label or not binary or answer is None else "accept"}
        if annotator := task.get("_annotator_id") or task.get("_session_id"):
            cells["annotator"] = annotator
        rows.append(Row(place, cells))
    return replace(_with_rows(table, "Prodigy", rows), skipped=skipped)


def _with_rows(table: Table, format: str, rows: list[Row]) -> Table:
    columns = list(dict.fromkeys(column for row in rows for column in row.cells))
    return replace(table, format=format, columns=columns, rows=rows)
