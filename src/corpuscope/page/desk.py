"""What every job shares: items to decide one at a time, each decision saved exactly once, and undo."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from threading import RLock
from typing import Any

from corpuscope.journal.event import PAGE, SET, SETTLE, UNDO, Event, now
from corpuscope.journal.fold import State
from corpuscope.journal.reading import Follower
from corpuscope.journal.writing import Sitting

Json = dict[str, Any]
Value = dict[str, str]  # the cells that a person enters
MOST_LISTED = 100
ACT = 30  # the events of one act share this many digits of their ids


class OutdatedError(Exception):
    """The request rests on something that has changed since it was shown, so nothing was saved."""


class Desk(ABC):
    """A token names an item by its content, so it means the same after the workflow has run again.

    The state changes only by reading the journal back, so the page never shows a decision that the disk lacks.
    """

    def __init__(self, journal: Path, place_of: Callable[[Event], str | None]) -> None:
        self.follower, self.lock = Follower(journal), RLock()
        self.state = State(place_of, self.follower.new_events())
        self.person, self.skipped = "", dict[str, None]()
        self.question: dict[str, str] | None = None  # to be answered before anything is saved

    def sit_down(self, person: str) -> None:
        self.person, self.sitting = person, Sitting(self.follower.folder, person)
        self.own = [event for event in self.state.of(SET, SETTLE) if self.state.person(event) == person]

    @abstractmethod
    def about(self) -> Json:
        """What the page needs once."""

    @abstractmethod
    def waiting(self, queue: str) -> Iterator[str]:
        """Tokens in the order in which to show them. Decided ones may be among them."""

    @abstractmethod
    def knows(self, token: str) -> bool: ...

    @abstractmethod
    def show(self, token: str) -> Json: ...

    @abstractmethod
    def heading(self, token: str) -> str: ...

    @abstractmethod
    def token_of(self, event: Event) -> str: ...

    @abstractmethod
    def value_of(self, token: str) -> Value | None: ...

    @abstractmethod
    def events_for(self, token: str, value: Value) -> list[Event]:
        """Raises InputError for a value that is none."""

    @abstractmethod
    def status(self) -> Json: ...

    def others_found(self, words: list[str]) -> Iterable[str]:
        """Items that a search finds besides one's own decisions."""
        return ()

    def take_over(self, earlier: "Desk") -> None:
        """From the desk of the run before, at which the same person sat."""
        if earlier.person == self.person:
            self.sitting, self.skipped, self.question = earlier.sitting, earlier.skipped, earlier.question

    def close(self) -> None:  # noqa: B027
        """For a desk that has started a process."""

    def catch_up(self) -> None:
        new = self.state.add(self.follower.new_events())
        self.own += [e for e in new if e.action in (SET, SETTLE) and self.state.person(e) == self.person]

    def own_standing(self) -> list[Event]:
        """This person's decisions that count, oldest first."""
        return [event for event in self.own if event.value and self.state.standing(self.state.slot_of(event)) is event]

    def next(self, queue: str, skip: str = "") -> Json:
        with self.lock:
            self.catch_up()
            self.skipped.pop(skip, None)
            self.skipped |= {skip: None} if skip else {}
            passed_over = []
            for token in (token for token in self.waiting(queue) if self.value_of(token) is None):
                if token not in self.skipped:
                    return self._view(token)
                passed_over.append(token)
            return self._view(next((token for token in self.skipped if token in passed_over), None))

    def item(self, token: str) -> Json:
        with self.lock:
            self.catch_up()
            return self._view(token if self.knows(token) else None)

    def past(self, words: str) -> Json:
        """The latest first."""
        wanted = words.casefold().split()
        with self.lock:
            self.catch_up()
            own = list(filter(self.knows, dict.fromkeys(map(self.token_of, reversed(self.own_standing())))))
            found = (
                {"token": token, "heading": heading[:300], "value": value, "own": token in own}
                for token in dict.fromkeys([*own, *(islice(self.others_found(wanted), MOST_LISTED) if wanted else ())])
                for heading, value in [(self.heading(token), self.value_of(token))]
                if all(word in " ".join([heading, *(value or {}).values()]).casefold() for word in wanted)
            )
            return {"rows": list(islice(found, MOST_LISTED)), "decided": len(own), "most": MOST_LISTED}

    def is_saved(self, event: str) -> bool:
        with self.lock:
            self.catch_up()
            return event in self.state.events

    def save(self, event: str, token: str, value: Value, shown: Value | None) -> None:
        """`shown` is the value that the person saw. An event that is sent again is not written again."""
        with self.lock:
            if self.is_saved(event):
                return
            if not self.knows(token):
                raise OutdatedError("The list has changed since this was shown.")
            if (stands := self.value_of(token)) != shown:
                words = " ".join((stands or {"": "undecided"}).values()).strip()
                raise OutdatedError(f"This was changed elsewhere, perhaps in another tab. It now stands as: {words}.")
            events = [each._replace(person=self.person) for each in self.events_for(token, value)]
            before = [self.state.standing(self.state.slot_of(each)) for each in events]
            self.write(event, [e._replace(replaces=b.event if b else "") for e, b in zip(events, before, strict=True)])

    def undo(self, event: str, step: str) -> None:
        """`step` is the act that the person means to undo."""
        with self.lock:
            if self.is_saved(event):
                return
            if not (last := self._last_act()) or last[0].event != step:
                raise OutdatedError("That is no longer your last decision. Change it under Past decisions.")
            self.write(event, [each._replace(action=UNDO, source="", replaces=each.event) for each in last])

    def write(self, act: str, events: list[Event]) -> None:
        time, last = now(), int(act[ACT:], 16)
        ids = (f"{act[:ACT]}{(last + number) % 256:02x}" for number in range(len(events)))
        self.sitting.append([e._replace(time=time, origin=PAGE, person=self.person, event=next(ids)) for e in events])
        self.catch_up()

    def _last_act(self) -> list[Event]:
        act: list[Event] = []
        for event in reversed(self.own):
            if event.origin == PAGE and event.value and event.event not in self.state.undone:
                if act and (event.event[:ACT], event.time) != (act[0].event[:ACT], act[0].time):
                    break
                act.insert(0, event)
        return act if act and self.knows(self.token_of(act[0])) else []

    def _view(self, token: str | None) -> Json:
        last = self._last_act()
        entered = {("decision" if e.field in ("decision", "label") else e.field): e.value for e in last}
        return {
            "item": token and self.show(token) | {"token": token, "value": self.value_of(token)},
            "last": {
                "event": last[0].event,
                "token": self.token_of(last[0]),
                "value": entered | {"reason": last[0].reason, "note": last[0].note},
            }
            if last
            else None,
        }
