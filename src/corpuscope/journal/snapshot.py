"""A run's copy of the journal. Its jobs read that, so the page can go on meanwhile."""

import os
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path

from corpuscope.core.errors import InputError
from corpuscope.core.files.source import SourceFile, open_all
from corpuscope.core.storage.files import digest, write_bytes, write_json
from corpuscope.journal.event import Event
from corpuscope.journal.fold import State
from corpuscope.journal.folder import sizes
from corpuscope.journal.intake import Intake
from corpuscope.journal.reading import HEADER, events_in, is_journal_file, read_journal
from corpuscope.journal.writing import as_lines, write_events

Passed = dict[str, SourceFile]  # by their path from the output folder


def source_of(path: Path, out: Path) -> str:
    return Path(os.path.relpath(path, out)).as_posix()


def checksum_of(source: SourceFile) -> str:
    return "c" + sha256(source.content).hexdigest()[:16]


def open_passed(paths: Sequence[Path], out: Path, encoding: str | None) -> Passed:
    open_all(list(paths), encoding)  # refuses a file that is given twice
    passed: Passed = {}
    for path in paths:
        members = open_all([path], encoding, lambda source: source.name.endswith(".asreview"))
        passed |= {source_of(path.parent / member.name, out): member for member in members}
    return passed


def take_in(
    folder: Path, passed: Passed, place_of: Callable[[Event], str | None], take: Callable[[Intake, Passed], None]
) -> tuple[State, dict[str, int]]:
    """Add what is new in the files, all or none. Returns the state, and the sizes of the files that it rests on."""
    before = sizes(folder)
    intake, sheets = Intake(State(place_of, read_journal(folder))), {}
    for source, file in passed.items():
        if is_journal_file(file):
            intake.adopt(events_in(file.name, file.content))
        else:
            sheets[source] = file
    take(intake, sheets)
    if intake.events:
        file_written = write_events(folder, "intake", intake.events)
        before[file_written.name] = file_written.stat().st_size
    return intake.state, before


def write_snapshot(snapshot: Path, seen: Path, state: State, files: dict[str, int]) -> None:
    write_bytes(snapshot, HEADER + as_lines(state.events.values()))
    write_json(seen, dict(sorted(files.items())))


def owner_tag(name: str) -> str:
    """Starts the id of every sheet that is issued for this data set or collection."""
    return digest(name)[:4]


def refuse_anothers(file: SourceFile, sheet: str, name: str, journals: dict[str, Path]) -> None:
    """NAME follows the first file's name, so it changes more easily than people notice."""
    for other, folder in journals.items():
        if other != name and sheet.startswith(owner_tag(other)) and any(e.field for e in read_journal(folder)):
            raise InputError(
                f"{file.name} was issued for {other!r}, whose journal in this folder holds decisions, but this run is "
                f"called {name!r}. Go on with --name {other}, or start afresh with another --out."
            )
