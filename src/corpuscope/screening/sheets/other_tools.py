"""Another tool's export, such as ASReview's or Rayyan's, as one screener's sheet."""

import re
from pathlib import Path, PurePosixPath

from corpuscope.core.errors import InputError, listing, quoted
from corpuscope.core.files.source import SourceFile
from corpuscope.core.spelling import label_key
from corpuscope.journal.event import INTAKE, TOOL, Event
from corpuscope.journal.intake import Filled, Intake
from corpuscope.journal.snapshot import checksum_of
from corpuscope.screening.ledger.identity import seen_as
from corpuscope.screening.ledger.ledger import DECISION, SCREENING
from corpuscope.screening.ledger.marks import Team
from corpuscope.screening.records.decisions import read_votes
from corpuscope.screening.records.exports import read_record_file
from corpuscope.screening.records.model import PARTS, Record
from corpuscope.screening.sheets.entries import screener_named
from corpuscope.screening.sheets.saved_sheet import has_our_columns

_OUR_NOTE = re.compile(r"corpuscope: rank \d+;.*?\b(include|exclude|maybe)\b")
SAME_FILE = 0.9  # the share of a vanished export's decisions that its renamed successor repeats


def is_our_sheet(file: SourceFile) -> bool:
    """What no reader of records knows either is judged as ours, whose messages name the missing column."""
    if has_our_columns(file):
        return True
    try:
        read_votes(read_record_file(file, None), None)
    except InputError:
        return True
    return False


def tool_export(source: str, file: SourceFile, intake: Intake, team: Team, out: Path, round: int) -> Filled:
    export, state = read_record_file(file, None), intake.state
    seen = [
        seen_as({part: getattr(record, part) for part in PARTS})._replace(
            origin=TOOL, stage=SCREENING, field=DECISION, round=round
        )
        for record in export.records
    ]
    events = [
        event._replace(
            person=screener_named(vote.screener, team), value=vote.decision, reason=vote.reason, note=vote.note
        )
        for event, record, votes in zip(seen, export.records, read_votes(export, None), strict=True)
        for vote in votes
        if not _is_echo(record, vote.decision)
    ]
    earlier = intake.earlier(source) or _before_renaming(file, events, intake, out)
    person = earlier.person if earlier else _named_after(source, team, needed=any(not e.person for e in events))
    events = [event._replace(person=event.person or person) for event in events]
    if team.names and (strangers := {event.person for event in events} - set(team.names)):
        raise InputError(
            f"{file.name}: {quoted(min(strangers))} is not among the screeners {listing(team.names)}. Add the name."
        )
    places = {state.slot_of(event).place for event in seen}
    about = Event(origin=TOOL, stage=SCREENING, person=person)
    return Filled(source, checksum_of(file), f"tool {person}", events, lambda slot: slot.place in places, about)


def _is_echo(record: Record, decision: str) -> bool:
    """Our own list goes to the tool with labels, and they come back."""
    ours = next((found[1] for _, value in record.fields if (found := _OUR_NOTE.search(value))), None)
    return ours is not None and (ours == "exclude") == (decision == "exclude")


def _before_renaming(file: SourceFile, events: list[Event], intake: Intake, out: Path) -> Event | None:
    state = intake.state
    now = {(state.slot_of(event).place, event.value) for event in events}
    for earlier in (event for event in reversed(state.of(INTAKE)) if event.origin == TOOL):
        given = {
            (slot.place, e.value) for slot, listed in state.slots.items() for e in listed if e.source == earlier.source
        }
        is_gone = not (out / earlier.source).exists()
        if earlier.value == checksum_of(file) or (is_gone and given and len(given & now) >= SAME_FILE * len(given)):
            return earlier
    return None


def _named_after(source: str, team: Team, *, needed: bool) -> str:
    stem = PurePosixPath(source).stem
    words = f" {' '.join(re.split(r'[^a-z0-9]+|_', label_key(stem)))} "
    named = [name for name in team.names if f" {label_key(name)} " in words or label_key(name) == label_key(stem)]
    if team.names and needed and len(named) != 1:
        raise InputError(f"{stem}: whose decisions are these? Put one of {listing(team.names)} in the file's name.")
    return named[0] if named else stem
