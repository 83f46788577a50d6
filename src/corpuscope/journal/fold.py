"""The one fold from events to the present state. Sheets, counts, tests and the page all read it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from corpuscope.journal.event import CONSENSUS, FORGET, NAME, SET, SETTLE, UNDO, Event

LOST = "?"  # starts the place of an event whose record or row is not there today


class Slot(NamedTuple):
    """What holds one value at a time."""

    stage: str
    place: str
    field: str
    holder: str


class State:
    """`place_of` is a feature's map from what a person saw to today's record or row."""

    def __init__(self, place_of: Callable[[Event], str | None], events: Iterable[Event] = ()) -> None:
        self.place_of = place_of
        self.events: dict[str, Event] = {}  # by their id
        self.slots: dict[Slot, list[Event]] = defaultdict(list)  # with those that were undone or forgotten
        self.undone: dict[str, Event] = {}  # by the id of what it takes back
        self._forgotten: dict[str, str] = {}  # by source, the time
        self._unnamed = ""
        self.add(events)

    def add(self, events: Iterable[Event]) -> list[Event]:
        """Returns those that are new."""
        new = [self.events.setdefault(event.event, event) for event in events if event.event not in self.events]
        for event in new:
            if event.action == UNDO:
                self.undone[event.replaces] = event
            elif event.action == FORGET:
                self._forgotten[event.source] = max(event.time, self._forgotten.get(event.source, ""))
        waiting: Iterable[Event] = new
        if any(event.action in (NAME, FORGET) for event in new):
            self._unnamed = next((event.value for event in self.of(NAME) if event.value), "")
            self.slots, waiting = defaultdict(list), self.events.values()
        for event in waiting:
            if event.action in (SET, SETTLE):
                self.slots[self.slot_of(event)].append(event)
        return new

    def person(self, event: Event) -> str:
        return event.person or self._unnamed

    def slot_of(self, event: Event) -> Slot:
        place = self.place_of(event) or f"{LOST}{event.title}{event.key}"
        return Slot(event.stage, place, event.field, CONSENSUS if event.action == SETTLE else self.person(event))

    def is_forgotten(self, event: Event) -> bool:
        return event.time < self._forgotten.get(event.source, "")

    def of(self, *actions: str) -> list[Event]:
        """In order, without the forgotten."""
        return sorted((e for e in self.events.values() if e.action in actions and not self.is_forgotten(e)), key=when)

    def history(self, slot: Slot) -> list[Event]:
        """The events that count, oldest first."""
        events = [e for e in self.slots.get(slot, ()) if e.event not in self.undone and not self.is_forgotten(e)]
        if len(events) > 1:
            events.sort(key=when)
            # Clocks differ between machines, so an event that names the one it replaces goes after it.
            for event in [event for event in events if event.replaces in self.events]:
                replaced = self.events[event.replaces]
                if replaced in events[(place := events.index(event)) :]:
                    events.insert(events.index(replaced), events.pop(place))
        return events

    def standing(self, slot: Slot) -> Event | None:
        return history[-1] if (history := self.history(slot)) else None

    def histories(self, stage: str | None = None) -> Iterator[tuple[Slot, list[Event]]]:
        listed = ((slot, self.history(slot)) for slot in self.slots if stage in (None, slot.stage))
        return ((slot, history) for slot, history in listed if history)


def when(event: Event) -> tuple[bool, int, str, str]:
    return not event.carried, event.round if event.carried else 0, event.time, event.event


def overruled(history: list[Event]) -> Event | None:
    """The value that lost to the present one by time alone, since its maker did not have it before their eyes."""
    *earlier, last = history
    is_blind = earlier and not (last.replaces or earlier[-1].carried) and last.value and earlier[-1].value
    return earlier[-1] if is_blind and earlier[-1].value != last.value else None
