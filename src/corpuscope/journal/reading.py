"""Read a journal's files, also while others append to them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from corpuscope.core.errors import InputError
from corpuscope.core.files.source import SourceFile
from corpuscope.core.files.spreadsheet_text import unguard
from corpuscope.core.tables import read_table
from corpuscope.core.tables.table import cell_text
from corpuscope.journal import migrations
from corpuscope.journal.event import Event
from corpuscope.journal.folder import files_in

HEADER = ",".join(Event._fields).encode() + b"\n"
START = b"time,action,"
# The last cell has a fixed length, so a line that was cut short cannot pass for a whole one.
_WHOLE = re.compile(rb",[0-9a-f]{32}\r?\Z")
_ROUND, _SOURCE = map(Event._fields.index, ("round", "source"))


def whole_lines(content: bytes) -> bytes:
    """Without a last line that is still being written, or that a crash cut short. Nobody was told that it is saved.

    A file that a spreadsheet has saved in another form is left whole.
    """
    if content.endswith(b"\n") or not START.startswith(content[: len(START)]):
        return content
    return content + b"\n" if _WHOLE.search(content[-40:]) else content[: content.rfind(b"\n") + 1]


def is_journal_file(source: SourceFile) -> bool:
    return bool(re.match(rb'(\xef\xbb\xbf)?"?time"?[,;\t]"?action"?[,;\t]', source.content))


def events_in(name: str, content: bytes) -> list[Event]:
    if not (content := whole_lines(content)):
        return []
    try:
        if content.startswith(HEADER):
            return list(_events(name, csv.reader(io.StringIO(content[len(HEADER) :].decode(), newline=""))))
    except (ValueError, TypeError, IndexError, csv.Error):
        pass  # the table reader copes with more, and names the place of a fault
    table = read_table(SourceFile(name, content), {"time", "action", "event"})
    rows = [{column: cell_text(cell) for column, cell in row.cells.items()} for row in table.rows]
    try:
        if "origin" not in table.columns:
            return migrations.events_of_log(name, rows)
        return list(_events(name, ([row[field] for field in Event._fields] for row in rows)))
    except (KeyError, ValueError):
        raise InputError(f"{name}: a column or line of this journal file has lost its form. Restore it.") from None


def _events(name: str, rows: Iterable[Sequence[str]]) -> Iterator[Event]:
    for row in filter(None, rows):
        cells: list = [unguard(cell) if "'" in cell else cell for cell in row]
        cells[_ROUND : _ROUND + 2] = map(int, cells[_ROUND : _ROUND + 2])
        cells[_SOURCE] = cells[_SOURCE] or name
        yield Event._make(cells)


def read_file(file: Path) -> list[Event]:
    return events_in(file.name, file.read_bytes())


def read_journal(folder: Path) -> list[Event]:
    return [event for file in files_in(folder) for event in read_file(file)]


class Follower:
    """Gives what has been added since it was last asked. A file that it cannot read does not stop the others."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.problems = folder, dict[str, str]()
        self._read: dict[Path, tuple[int, int]] = {}  # the size, and the end of the last whole line

    def new_events(self) -> list[Event]:
        """Some may have been given before."""
        return [event for file in files_in(self.folder) for event in self._new_in(file)]

    def _new_in(self, file: Path) -> list[Event]:
        size, end = self._read.get(file, (0, 0))
        try:
            if file.stat().st_size == size:
                return []
            with file.open("rb") as stream:
                is_ours = stream.read(len(HEADER)) == HEADER
                start = stream.seek(end if is_ours and end <= file.stat().st_size else 0)
                content = stream.read()
            self._read[file] = start + len(content), start + content.rfind(b"\n") + 1
            self.problems.pop(file.name, None)
            return events_in(file.name, HEADER * bool(start) + content)
        except (InputError, OSError) as error:
            self.problems[file.name] = str(error)
            return []
