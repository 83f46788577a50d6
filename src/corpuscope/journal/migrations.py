"""The reading page's logs of version 0.2.0, which are a journal's first files."""

from collections.abc import Iterable, Mapping

from corpuscope.core.files.spreadsheet_text import unguard
from corpuscope.core.storage.files import digest
from corpuscope.journal.event import CONSENSUS, PAGE, SET, SETTLE, UNDO, Event, key_of

OLD_LOG = "0.2.0"  # in place of a sheet's id


def events_of_log(name: str, rows: Iterable[Mapping[str, str]]) -> list[Event]:
    events, steps = [], list[str]()
    for written in rows:
        row = {column: unguard(cell) for column, cell in written.items()}
        event = _label(row) if "corrected" in row else _decision(row)
        id = digest(row["time"], row["event"], row["id"])[:32]
        event = event._replace(time=row["time"], origin=PAGE, id=row["id"], source=name, sheet=OLD_LOG, event=id)
        if row["action"] == "undo" and steps:
            event = event._replace(action=UNDO, replaces=steps.pop())
        else:
            steps.append(id)
            event = event._replace(replaces=OLD_LOG * (row["action"] != "decide"))
        events.append(event)
    return events


def _label(row: Mapping[str, str]) -> Event:
    key = key_of({"document": row["document"], "label": row["label"]})
    entered = {"person": row["annotator"], "title": row["text"], "value": row["corrected"]}
    return Event(action=SETTLE, stage="label", field="label", key=key)._replace(**entered)  # type: ignore[arg-type]


def _decision(row: Mapping[str, str]) -> Event:
    return Event(
        action=SETTLE if row["screener"] == CONSENSUS else SET,
        person=row["screener"],
        stage="screening",
        title=row["title"],
        field="decision",
        value=row["decision"],
        reason=row["reason"],
        note=row["note"],
        round=int(row["round"] or 1),
        version=row["list_version"],
        key=key_of({name: row[name] for name in ("authors", "year", "journal", "doi", "pmid", "file")}),
    )
