"""What both jobs share: items to decide one at a time, each decision saved exactly once, and undo."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple

from corpuscope.core.files.page_log import FOLDER
from corpuscope.page.log import Log, Row
from corpuscope.screening.ledger.marks import slug

Json = dict[str, Any]
Value = dict[str, str]  # the cells that a person enters
MOST_LISTED = 100


class OutdatedError(Exception):
    """The request rests on something that has changed since it was shown, so nothing was saved."""


class PageStep(NamedTuple):
    event: str
    token: str
    before: Value | None


def log_path(folder: Path, kind: str, person: str) -> Path:
    return folder / FOLDER / (f"{kind}_by_{slug(person)}.csv" if person else f"{kind}.csv")


class Desk(ABC):
    """A token names an item by its content, so it means the same after the workflow has run again.

    `values` changes only by reading the log back, so the page never shows a decision that the file lacks.
    """

    def __init__(self, log: Log) -> None:
        self.log, self.lock = log, RLock()
        self.values: dict[str, Value] = {}
        self._events: set[str] = set()
        self._steps: list[PageStep] = []
        self._taken_back: list[str] = []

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
    def entry_of(self, row: Row) -> tuple[str, Value | None]:
        """The token of a line of the log, and what the line makes its value."""

    @abstractmethod
    def cells(self, token: str, value: Value | None) -> Row:
        """The line to write, but for its time, action and event. Raises InputError for a value that is none."""

    @abstractmethod
    def status(self) -> Json: ...

    def close(self) -> None:  # noqa: B027
        """For a desk that has started a process."""

    def catch_up(self) -> None:
        self.replay(self.log.rows(self.log.new_lines()))

    def replay(self, rows: list[Row]) -> None:
        for row in rows:
            self._events.add(row["event"])
            token, value = self.entry_of(row)
            if row["action"] == "undo":
                del self._steps[-1:]
            else:
                self._steps.append(
                    PageStep(row["event"], token, self.values.get(token) if row["action"] == "revise" else None)
                )
            self.enter(token, value)

    def enter(self, token: str, value: Value | None) -> None:
        if value and self.knows(token):
            self.values[token] = value
        elif self.values.pop(token, None):
            self._taken_back.append(token)

    def next(self, queue: str) -> Json:
        with self.lock:
            self.catch_up()
            return self._view(next((token for token in self.waiting(queue) if token not in self.values), None))

    def item(self, token: str) -> Json:
        with self.lock:
            self.catch_up()
            return self._view(token if self.knows(token) else None)

    def past(self, words: str) -> Json:
        """The latest first."""
        wanted = words.casefold().split()
        with self.lock:
            self.catch_up()
            found = (
                {"token": token, "heading": heading[:300], "value": value}
                for token, value in reversed(self.values.items())
                for heading in [self.heading(token)]
                if all(word in " ".join([heading, *value.values()]).casefold() for word in wanted)
            )
            return {"rows": list(islice(found, MOST_LISTED)), "decided": len(self.values), "most": MOST_LISTED}

    def save(self, event: str, token: str, value: Value, shown: Value | None) -> None:
        """`shown` is the value that the person saw. An event that is sent again is not written again."""
        with self.lock, self.log.appending() as append:
            self.catch_up()
            if event in self._events:
                return
            if not self.knows(token):
                raise OutdatedError("The list has changed since this was shown.")
            if self.values.get(token) != shown:
                now = " ".join(self.values.get(token, {"": "undecided"}).values()).strip()
                raise OutdatedError(f"This was changed elsewhere, perhaps in another tab. It now stands as: {now}.")
            append(self.cells(token, value) | _stamp("revise" if shown else "decide", event))
            self.catch_up()

    def undo(self, event: str, step: str) -> None:
        """`step` is the event that the person means to undo."""
        with self.lock, self.log.appending() as append:
            self.catch_up()
            if event in self._events:
                return
            if not self._steps or self._steps[-1].event != step or not self.knows(self._steps[-1].token):
                raise OutdatedError("That is no longer your last decision. Change it under Past decisions.")
            append(self.cells(self._steps[-1].token, self._steps[-1].before) | _stamp("undo", event))
            self.catch_up()

    def _view(self, token: str | None) -> Json:
        last = self._steps[-1] if self._steps else None
        return {
            "item": token and self.show(token) | {"token": token, "value": self.values.get(token)},
            "last": last and {"event": last.event, "token": last.token, "value": self.values.get(last.token)},
        }


def _stamp(action: str, event: str) -> Row:
    return {"time": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ"), "action": action, "event": event}
