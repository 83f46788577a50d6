"""Flatten the nested exports of annotation tools into rows of text, label and annotator."""

from dataclasses import replace
from typing import Any

from corpuscope.audit.data.formats.values import CONTROLS
from corpuscope.core.errors import InputError, listing, quoted
from corpuscope.core.files.source import Skipped
from corpuscope.core.spelling import natural_key
from corpuscope.core.tables.table import Row, Table, cell_text

PRODIGY_ANSWERS = ("accept", "reject", "ignore")


def is_label_studio(table: Table) -> bool:
    first = table.rows[0].cells if table.rows else {}
    return isinstance(first.get("data"), dict) and bool({"annotations", "completions"} & set(table.columns))


def is_prodigy(table: Table) -> bool:
    answers = [row.cells.get("answer") for row in table.rows]
    return table.format.startswith("JSON") and any(answers) and all(a in (*PRODIGY_ANSWERS, None) for a in answers)


def flatten_label_studio(table: Table, control: str | None, *, labelled: bool) -> Table:
    """One row per annotation. `control` picks one set of choices where a project has several."""
    try:
        done = {row.place: finished_annotations(row.cells) if labelled else [] for row in table.rows}
        kinds = {name: kind for notes in done.values() for note in notes for name, (kind, _) in _answers(note).items()}
        # Beside a set of choices, a rating is mostly the annotator's confidence.
        controls = sorted(name for name, kind in kinds.items() if kind != "rating" or name == control) or sorted(kinds)
        if not kinds and any(note.get("result") for notes in done.values() for note in notes):
            raise InputError(
                f"{table.name}: the annotations mark spans or hold free text. Only choices, taxonomies and "
                "ratings of a whole text are labels."
            )
        if labelled and control not in controls and (len(controls) > 1 or control not in (None, "label")):
            raise InputError(
                f"{table.name}: name the set of choices with --label; candidates: {listing(sorted(kinds))}."
            )
        chosen = control if control in controls else next(iter(controls), "")
        if len(kinds) > 1 and control != chosen:
            table.notes.append(
                f"{table.name}: of {listing(sorted(kinds))}, {quoted(chosen)} is the label; see --label."
            )
        rows = [
            Row(
                place,
                task["data"]
                | {"id": task.get("id", place), "annotation_id": number, "annotator": note.get("completed_by")}
                | {"label": _answers(note).get(chosen, ("", [] if note else None))[1]},
            )
            for place, task in table.rows
            for number, note in enumerate(done[place] or [{}])
        ]
    except (AttributeError, KeyError, TypeError):
        raise InputError(f"{table.name}: a task is not in Label Studio's layout. Export it again as JSON.") from None
    return table.with_rows(rows, "Label Studio JSON")


def finished_annotations(task: dict[str, Any]) -> list[dict[str, Any]]:
    """Each person's last annotation that was not cancelled, nor rejected by a reviewer. Predictions are no labels."""
    latest = {}
    for number, note in enumerate(task.get("annotations") or task.get("completions") or []):
        if not (note.get("was_cancelled") or note.get("skipped") or note.get("last_action") == "rejected"):
            person = note.get("completed_by", f"unnamed {number}")
            latest[str(person.get("id", person) if isinstance(person, dict) else person)] = note
    return list(latest.values())


def superseded(table: Table) -> set[str]:
    """In Label Studio's CSV and JSON-MIN, the places of a person's earlier annotations of a task, which are skipped."""
    if not {"id", "annotator", "annotation_id", "lead_time"} <= set(table.columns):
        return set()
    in_time = sorted(table.rows, key=lambda row: natural_key(cell_text(row.cells.get("annotation_id"))))
    done = [
        ((cell_text(cells.get("id")), person), cell_text(cells.get("annotation_id")), place)
        for place, cells in in_time
        if (person := cell_text(cells.get("annotator")))
    ]
    last = {work: annotation for work, annotation, _ in done}
    places = [place for work, annotation, place in done if annotation != last[work]]
    table.skipped += [Skipped(table.name, place, "the annotator labelled this task again") for place in places]
    return set(places)


def _answers(annotation: dict[str, Any]) -> dict[str, tuple[str, dict[str, Any]]]:
    """For each control, its kind and its value. A taxonomy or a rating with a `start` belongs to a span."""
    return {
        result.get("from_name", ""): (kind, {kind: result["value"][kind]})
        for result in annotation.get("result") or []
        if (kind := result.get("type")) in CONTROLS and (kind == "choices" or "start" not in result["value"])
    }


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
    return replace(table.with_rows(rows, "Prodigy"), skipped=skipped)
