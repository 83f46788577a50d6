"""Take a saved review workbook into the journal, or any table with the columns `text` and `corrected`."""

import re
from hashlib import sha256

from corpuscope.audit.data.labels.corrections import class_names, labels_meant
from corpuscope.audit.data.labels.row_keys import LABEL, RowIndex
from corpuscope.audit.data.labels.spelling import joined
from corpuscope.audit.data.read.model import NO_LABEL, Dataset
from corpuscope.core.errors import InputError, listing, quoted
from corpuscope.core.files.source import SourceFile
from corpuscope.core.files.spreadsheet_text import unguard
from corpuscope.core.spelling import label_key
from corpuscope.core.tables import read_table
from corpuscope.core.tables.table import cell_text
from corpuscope.journal.event import SETTLE, Event, key_of
from corpuscope.journal.fold import Slot
from corpuscope.journal.intake import SEEN, Filled, Intake
from corpuscope.journal.snapshot import Passed, checksum_of

COLUMNS = {"id", "document", "text", "label", "corrected", "stamp", "annotator"}
_STAMP = re.compile(r"s([0-9a-f]{8})(?:-([0-9a-f]{6}))?(?:-c(\d+)/(\d+))?")


def stamp(sheet: str, corrected: str, copy: str) -> str:
    """The sheet's id, what the row was issued with, and which of several copies it is."""
    return f"s{sheet}" + f"-{_checksum(corrected)}" * bool(corrected) + f"-c{copy.replace(' of ', '/')}" * bool(copy)


def _checksum(corrected: str) -> str:
    return corrected and sha256(label_key(corrected).encode()).hexdigest()[:6]


def take_corrections(intake: Intake, passed: Passed, dataset: Dataset, index: RowIndex) -> None:
    names = class_names(dataset)
    for source, file in passed.items():  # a later file overrules an earlier one
        if not intake.has_taken(source, checksum_of(file)):
            filled, places = _filled(source, file, intake, dataset, index)
            changes = [event for event in intake.changes(filled) if event.value]
            for event in changes:
                if not event.carried and labels_meant(event.value, names, several=bool(dataset.sets)) is None:
                    raise InputError(
                        f"{file.name}, {places[event.title, event.id]}: {quoted(event.value)} is not "
                        "a class. Choose from "
                        f"{listing(names.values())}."
                        + f" Join several with a semicolon, or write {NO_LABEL}."
                        * bool(dataset.sets)
                    )
            if changes and not any(map(index.place_of, filled.events)):
                raise InputError(
                    f"{file.name}: none of its corrected texts is in the data. Use a sheet made from this data."
                )
            intake.take(filled)


def _filled(
    source: str, file: SourceFile, intake: Intake, dataset: Dataset, index: RowIndex
) -> tuple[Filled, dict[tuple[str, str], str]]:
    table, names, state = read_table(file, COLUMNS), class_names(dataset), intake.state
    columns = {name: next(iter(table.named({name})), "") for name in COLUMNS}
    columns |= {name: table.find(name) for name in ("text", "corrected")}
    round = 1 + max((events[-1].round for events in state.slots.values()), default=0)
    events, places, present, sheet = dict[Slot, Event](), {}, set(), ""
    for place, cells in table.rows:
        entry = {name: unguard(cell_text(cells.get(column))) for name, column in columns.items()}
        own, issued, nth, copies = found.groups("") if (found := _STAMP.fullmatch(entry["stamp"])) else [""] * 4
        key = key_of({"document": entry["document"], "label": entry["label"], "copy": nth and f"{nth} of {copies}"})
        event = Event(action=SETTLE, stage=LABEL, field=LABEL, id=entry["id"], title=entry["text"], key=key)
        if (row := index.rows.get(index.place_of(event) or "")) and (
            not columns["label"] or row.label == entry["label"]
        ):
            event = index.seen_as(row)
        slot, sheet = state.slot_of(event), sheet or own
        present.add(slot)
        labels = labels_meant(entry["corrected"], names, several=bool(dataset.sets)) if entry["corrected"] else None
        value = entry["corrected"] if labels is None else joined(labels)
        if not (value or issued):
            continue
        if slot in events and events[slot].value != value:
            raise InputError(f"{file.name}, {place}: row {quoted(event.id)} is corrected twice, differently. Keep one.")
        # A sheet of an earlier version has no stamps, and repeats what the journal holds without saying so.
        is_repeated = (
            _checksum(value) == issued
            if own
            else "score" in table.columns and any(e.value == value for e in state.slots.get(slot, ()))
        )
        entered = {"carried": "yes" * is_repeated, "replaces": SEEN * bool(issued and not is_repeated)}
        events[slot] = event._replace(person=entry["annotator"], value=value, round=round if own else 1, **entered)  # type: ignore[arg-type]
        places[event.title, event.id] = place
    return Filled(
        source, checksum_of(file), sheet, list(events.values()), present.__contains__, Event(stage=LABEL), not sheet
    ), places
