"""Add to a journal. Each sitting and each intake has a file of its own, so nobody waits or collides."""

import csv
import io
import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from corpuscope.core.files.spreadsheet_text import MAX_CELL_CHARACTERS, guard
from corpuscope.core.storage.files import atomic
from corpuscope.journal.event import Event, now
from corpuscope.journal.reading import HEADER

_CONTROL = re.compile(r"[\x00-\x1f]")  # an event is one line


def slug(name: str) -> str:
    """A person's name as part of a file's."""
    return re.sub(r"\W+", "_", name.casefold())[:40]


def as_lines(events: Iterable[Event]) -> bytes:
    text = io.StringIO()
    rows = (
        [guard(_CONTROL.sub(" ", str(cell)[:MAX_CELL_CHARACTERS]).strip()) if cell != "" else "" for cell in e]
        for e in events
    )
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def _new_file(folder: Path, kind: str) -> Path:
    return folder / f"{re.sub(r'[-:]', '', now()[:19])}_{kind}_{os.urandom(4).hex()}.csv"


def write_events(folder: Path, kind: str, events: Sequence[Event]) -> Path:
    """All or none."""
    with atomic(file := _new_file(folder, kind)) as partial, partial.open("wb") as stream:
        stream.write(HEADER + as_lines(events))
        stream.flush()
        os.fsync(stream.fileno())
    _sync_folder(folder)
    return file


class Sitting:
    """The file of one start of the page. It is made with the first event."""

    def __init__(self, folder: Path, person: str) -> None:
        self.file = _new_file(folder, "_".join(filter(None, ["page", slug(person)])))

    def append(self, events: Sequence[Event]) -> None:
        """Returns once they are on the disk, or leaves no trace of them."""
        self.file.parent.mkdir(parents=True, exist_ok=True)
        with self.file.open("a+b", buffering=0) as file:
            if (end := file.seek(0, os.SEEK_END)) and os.pread(file.fileno(), len(HEADER), 0) != HEADER:
                self.file = _new_file(self.file.parent, "page")  # a spreadsheet has saved it in its own form
                return self.append(events)
            waiting = HEADER * (not end) + as_lines(events)
            try:
                while waiting:
                    waiting = waiting[file.write(waiting) :]
                os.fsync(file.fileno())
            except OSError:
                with suppress(OSError):
                    file.truncate(end)
                raise
        if not end:
            _sync_folder(self.file.parent)
            _sync_folder(self.file.parents[1])
        return None


def _sync_folder(folder: Path) -> None:
    """A new file outlasts a power cut only once its name is on the disk too.

    Some network file systems cannot sync a folder, and store the name when the file is made.
    """
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
