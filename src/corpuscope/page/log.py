"""One person's file of decisions or corrections, which only ever grows."""

import csv
import io
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from corpuscope.core.errors import InputError
from corpuscope.core.files.page_log import whole_lines
from corpuscope.core.files.spreadsheet_text import MAX_CELL_CHARACTERS, guard, unguard
from corpuscope.core.storage.lock import locked

Row = dict[str, str]


def _line(cells: Iterable[str]) -> bytes:
    text = io.StringIO()
    flat = (guard(re.sub(r"[\x00-\x1f]", " ", cell[:MAX_CELL_CHARACTERS]).strip()) for cell in cells)
    csv.writer(text, lineterminator="\n").writerow(flat)
    return text.getvalue().encode()


class Log:
    def __init__(self, path: Path, columns: Sequence[str]) -> None:
        self.path, self.columns, self.header = path, columns, _line(columns)
        self.seen = b""
        self._state: tuple[int, int] | None = None

    def new_lines(self) -> bytes:
        """The whole lines that anyone has added since the last call, without the header."""
        state, content = (0, 0), b""
        with suppress(FileNotFoundError):
            status = self.path.stat()
            if (state := (status.st_size, status.st_mtime_ns)) == self._state:
                return b""
            content = whole_lines(self.path.read_bytes())
        if not content.startswith(self.seen):
            raise InputError(f"{self.path} was changed by another program. Start `corpuscope review` again.")
        if content and not content.replace(b"\r", b"", 1).startswith(self.header):
            raise InputError(
                f"{self.path} was saved in another form, so nothing can be added to it. Move it out of that folder, "
                "pass it to a run with --decisions or --corrections, and start `corpuscope review` again."
            )
        start = len(self.seen) or content.find(b"\n") + 1
        self.seen, self._state = content, state
        return content[start:]

    def rows(self, lines: bytes) -> list[Row]:
        try:
            parsed = filter(None, csv.reader(io.StringIO(lines.decode(), newline="")))
            return [dict(zip(self.columns, map(unguard, cells), strict=True)) for cells in parsed]
        except (ValueError, csv.Error):
            raise InputError(f"{self.path}: a line has lost its form. Restore it, or delete that line.") from None

    @contextmanager
    def appending(self) -> Iterator[Callable[[Mapping[str, str]], None]]:
        """No other process writes meanwhile. The function returns once its row is on the disk, or leaves no trace."""
        self.path.parent.mkdir(exist_ok=True)
        lock = locked(self.path.with_name(f".{self.path.name}.lock"), wait=True)
        with lock, self.path.open("a+b", buffering=0) as file:
            yield lambda row: self._append(file, _line(row[name] for name in self.columns))

    def _append(self, file: io.FileIO, line: bytes) -> None:
        file.seek(0)
        content = file.read()
        whole = whole_lines(content)
        end = min(len(content), len(whole))
        waiting = (whole[end:] if whole else self.header) + line
        try:
            if end < len(content):
                file.truncate(end)
            while waiting:
                waiting = waiting[file.write(waiting) :]
            os.fsync(file.fileno())
            if not whole:
                _sync_folder(self.path.parent)
                _sync_folder(self.path.parents[1])
        except OSError:
            with suppress(OSError):
                file.truncate(end)
            raise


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
