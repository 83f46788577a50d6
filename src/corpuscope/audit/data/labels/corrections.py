"""The labels that people have corrected, confirmed or newly given, as the journal has them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from corpuscope.audit.data.labels.multi_label import USUAL_NO_LABELS
from corpuscope.audit.data.labels.row_keys import LABEL, RowIndex
from corpuscope.audit.data.labels.spelling import joined
from corpuscope.audit.data.read.model import TIED, Dataset, Example
from corpuscope.core.errors import quoted
from corpuscope.core.spelling import in_order, label_key
from corpuscope.journal.event import Event
from corpuscope.journal.fold import State


@dataclass
class Applied:
    state: State
    labels: dict[Example, tuple[str, ...]] = field(default_factory=dict)
    counting: set[str] = field(default_factory=set)  # ids of events
    unplaced: dict[str, str] = field(default_factory=dict)  # by an event's id, the reason


def class_names(dataset: Dataset) -> dict[str, str]:
    """By their `label_key`, with those that only got votes."""
    voted = {label for votes in dataset.votes.values() for vote in votes for label in vote.labels}
    return {label_key(name): name for name in in_order({*dataset.classes, *voted})}


def judged(event: Event, row: Example | None, names: Mapping[str, str], *, several: bool) -> tuple[str, ...] | str:
    """The labels that the event gives its row today, or why it gives none."""
    if row is None:
        return "its text has changed or is gone, or has copies that cannot be told apart"
    if (labels := labels_meant(event.value, names, several=several)) is None:
        return f"{quoted(event.value)} is no longer a class"
    if label_key(row.label) not in ("", label_key(event.clues.get("label", "")), label_key(joined(labels))):
        return f"the data now says {quoted(row.label)}"
    return labels


def applied(state: State, index: RowIndex, names: Mapping[str, str], *, several: bool) -> Applied:
    found = Applied(state)
    for slot, (*_, event) in state.histories(LABEL):
        if event.value:
            labels = judged(event, index.rows.get(slot.place), names, several=several)
            if isinstance(labels, str):
                found.unplaced[event.event] = labels
            else:
                found.labels[index.rows[slot.place]] = labels
                found.counting.add(event.event)
    return found


def labels_meant(cell: str, names: Mapping[str, str], *, several: bool) -> tuple[str, ...] | None:
    """None if the cell names no class. `names` holds the classes by their `label_key`."""
    if label_key(cell) in names:
        return (names[label_key(cell)],)
    if several and label_key(cell) in ("[]", *USUAL_NO_LABELS):
        return ()
    for mark in ";#|, " if several else "":
        keys = {label_key(part.strip("[]'\" ")) for part in cell.split(mark) if part.strip()}
        if keys and keys <= names.keys():
            return tuple(in_order(names[key] for key in keys))
    return None


def admit(dataset: Dataset, corrections: dict[Example, str]) -> dict[Example, str]:
    """Bring the tied and unlabelled rows that now have a label into the study. Returns the corrections by new row."""
    in_documents = bool(dataset.documents)

    def labelled(row: Example, label: str) -> Example:
        document = (row.document or row.id) if in_documents else ""
        return row if row.label else row._replace(label=label, document=document, split=row.split or "train")

    dataset.admitted = {row.order for row in corrections if not row.label}
    joining = [labelled(row, label) for row, label in corrections.items() if not row.label]
    dataset.rows = sorted(dataset.rows + joining, key=lambda row: row.order)
    ties = iter(dataset.tied)
    dataset.skipped = [s for s in dataset.skipped if s.reason != TIED or next(ties).order not in dataset.admitted]
    dataset.tied, dataset.pool = (
        [row for row in rows if row.order not in dataset.admitted] for rows in (dataset.tied, dataset.pool)
    )
    used = {name for label in dataset.sets or corrections.values() for name in dataset.sets.get(label, [label])}
    if used - set(dataset.classes):
        dataset.classes = in_order(used | set(dataset.classes))
    return {labelled(row, label): label for row, label in corrections.items()}
