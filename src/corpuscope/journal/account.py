"""What a run and `corpuscope journal` say of a journal."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

import pandas as pd

from corpuscope.core.errors import listing, quoted
from corpuscope.core.storage.files import digest
from corpuscope.journal.event import INTAKE, LIST, PAGE, SET, SETTLE, UNNAMED, Event
from corpuscope.journal.fold import State, overruled, when

SHOWN_PAIRS = 3


@dataclass(frozen=True)
class JournalFacts:
    digest: str  # of what was decided, and in which order. No time enters it.
    events: int
    unplaced: int


def file_name(source: str) -> str:
    return PurePosixPath(source).name


def journal_table(state: State, counting: Collection[str]) -> pd.DataFrame:
    """`counting` holds the ids of the events that stand."""
    rows = [
        (
            *(event.time.rstrip("+"), state.person(event) or UNNAMED, event.origin, event.stage, event.id),
            *(event.field if event.action in (SET, SETTLE) else event.action, event.value, file_name(event.source)),
            *(event.event in counting, event.reason, event.note, event.title[:300]),
        )
        for event in sorted(state.events.values(), key=lambda event: (event.time, event.event))
        if event.action != LIST
    ]
    names = ["time", "person", "origin", "stage", "id", "field", "value", "source", "counts", "reason", "note", "title"]
    return pd.DataFrame(rows, columns=names)


def unplaced_table(state: State, reasons: Mapping[str, str]) -> pd.DataFrame:
    """`reasons` says, by an event's id, why it does not count."""
    events = sorted((state.events[id] for id in reasons), key=when)
    rows = [
        (
            state.person(e) or UNNAMED,
            e.stage,
            e.title,
            e.value or e.note,
            file_name(e.source),
            reasons[e.event],
            e.field,
        )
        for e in events
    ]
    return pd.DataFrame(rows, columns=["person", "stage", "title", "value", "source", "reason", "field"])


def journal_facts(state: State, unplaced: int) -> JournalFacts:
    events = [event for event in state.of(SET, SETTLE) if event.event not in state.undone]
    said = [(state.person(e), e.action, e.stage, e.title, e.key, e.field, *e.content) for e in events]
    return JournalFacts(digest(said)[:16], len(events), unplaced)


def notes(state: State, counting: Collection[str], unplaced: int, passed: Iterable[str], name: str) -> list[str]:
    """`passed` are this run's sheets, as paths from the output folder."""
    giving = Counter(state.events[id].source for id in counting if state.events[id].origin != PAGE)
    said = []
    if remembered := sorted({event.source for event in state.of(INTAKE) if giving[event.source]} - set(passed)):
        said.append(
            f"The journal counts {listing(map(file_name, remembered))}, though not passed this time. To take one back, "
            f"run `corpuscope journal {name} --forget FILE` in the output folder."
        )
    if unplaced:
        said.append(
            f"Decisions whose record, row or class is not there now: {unplaced:,} (listed in unplaced.csv). "
            "They count again when it returns."
        )
    pairs = [
        (lost, events[-1])
        for _, events in state.histories()
        if events[-1].event in counting and (lost := overruled(events))
    ]
    if pairs:
        shown = "; ".join(
            f"{quoted(won.title, 40)}: {_given(lost)}, then {_given(won)}" for lost, won in pairs[:SHOWN_PAIRS]
        )
        said.append(f"Decided twice, so that the later counts: {len(pairs):,} ({shown}). journal.csv has them all.")
    return said


def _given(event: Event) -> str:
    return f"{event.value} {'on the page' if event.origin == PAGE else f'in {file_name(event.source)}'}"
