"""Take a sheet in as changes. From then on it counts, whether it is passed again or not."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import count

from corpuscope.journal.event import INTAKE, SET, SETTLE, Event, now
from corpuscope.journal.fold import Slot, State, when
from corpuscope.journal.migrations import OLD_LOG

SEEN = "seen"  # in `replaces` of a row's event: the sheet was issued with a value, which the person has changed


@dataclass(frozen=True)
class Filled:
    """A sheet as a feature has read it."""

    source: str  # its path from the output folder
    checksum: str
    sheet: str  # the id that it was issued under, if it says
    events: list[Event]  # one for each value in it. Those that stand as they were issued are `carried`.
    covers: Callable[[Slot], bool]  # whether it has a cell for this, since absent rows and columns change nothing
    about: Event = Event()  # noqa: RUF009 (a tuple). What else to remember of it.
    is_old: bool = False  # whether an earlier version issued it


class Intake:
    """One run's additions to a journal."""

    def __init__(self, state: State) -> None:
        self.state, self.events = state, list[Event]()
        latest = max((event.time for event in state.events.values()), default="")
        self._time = max(now(), latest + "+" * bool(latest))  # this machine's clock may be behind a colleague's
        self._ids = (f"{start}{number:012x}" for start in [os.urandom(10).hex()] for number in count())

    def add(self, events: Iterable[Event]) -> None:
        self.events += self.state.add([event._replace(time=self._time, event=next(self._ids)) for event in events])

    def adopt(self, events: Iterable[Event]) -> None:
        """Those of another journal's file, as they are."""
        self.events += self.state.add(events)

    def earlier(self, source: str) -> Event | None:
        """The last intake from this path."""
        taken = (e for e in self.state.events.values() if e.action == INTAKE and e.source == source)
        return max(taken, key=when, default=None)

    def has_taken(self, source: str, checksum: str) -> bool:
        return bool((last := self.earlier(source)) and last.value == checksum)

    def take(self, filled: Filled, later: Collection[Event] = ()) -> list[Event]:
        """`later` are the values that the sheets passed beside this one carry. Returns the changes."""
        changes = self.changes(filled, later)
        marker = filled.about._replace(action=INTAKE, value=filled.checksum)
        self.add(event._replace(source=filled.source, sheet=filled.sheet) for event in [marker, *changes])
        return changes

    def changes(self, filled: Filled, later: Collection[Event] = ()) -> list[Event]:
        state, (last, taken) = self.state, self._taken_from(filled)
        newest_carried = defaultdict[Slot, int](int)
        for event in later:
            slot = state.slot_of(event)
            newest_carried[slot] = max(event.round, newest_carried[slot])
        changes, own = [], dict[Slot, Event]()
        for event in filled.events:
            if event.action not in (SET, SETTLE):
                changes.append(event)
                continue
            slot = state.slot_of(event)
            if not event.carried or slot not in own:
                own[slot] = event
            if slot in last:
                continue
            known = state.slots.get(slot, [])
            if event.carried:
                changes += [event] * all(other.content != event.content for other in known)
            elif event.content not in taken[slot]:
                is_outdated = event.round < newest_carried[slot] or any(_came_after(e, event, filled) for e in known)
                changes.append(event._replace(carried="yes", replaces="") if is_outdated else self._replacing(event))
        for slot, before in last.items():
            now_holds = own.get(slot) or before._replace(value="", reason="", note="", rank=0)
            if filled.covers(slot) and now_holds.content != before.content:
                round = max(now_holds.round, before.round)
                changes.append(now_holds._replace(carried="", replaces=before.event, round=round))
        return sorted(changes, key=lambda event: event.rank)

    def _taken_from(self, filled: Filled) -> tuple[dict[Slot, Event], dict[Slot, set[tuple[str, ...]]]]:
        """What this path last gave of this sheet, and all that copies of the sheet at other paths have given."""
        last, taken = {}, defaultdict(set)
        same = {e.source for e in self.state.events.values() if e.action == INTAKE and e.value == filled.checksum}
        for slot, events in self.state.slots.items():
            for event in sorted(
                (event for event in events if event.sheet == filled.sheet), key=lambda e: (e.time, e.event)
            ):
                if event.source == filled.source:
                    last[slot] = event
                elif filled.sheet or event.source in same:
                    taken[slot].add(event.content)
        return last, taken

    def _replacing(self, event: Event) -> Event:
        standing = self.state.standing(self.state.slot_of(event)) if event.replaces else None
        was_shown = standing and (standing.carried or standing.round < event.round)
        return event._replace(replaces=standing.event if standing and was_shown else "")


def _came_after(known: Event, event: Event, filled: Filled) -> bool:
    """Version 0.2.0 kept no time for a sheet. The page's log of a round counted as later than its sheets."""
    if known.carried:
        return known.round > event.round
    return filled.is_old and known.sheet == OLD_LOG and known.round >= event.round
