"""A finished screening, and the ledger as it stands with every line that the page has logged since."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zlib import crc32

from corpuscope.core.errors import InputError
from corpuscope.core.files.page_log import FOLDER
from corpuscope.core.files.source import SourceFile
from corpuscope.core.output.folder import WORK
from corpuscope.core.storage import store
from corpuscope.core.storage.records import read_record
from corpuscope.page.log import Log
from corpuscope.plan.page_logs import logs_in
from corpuscope.screening.ledger import marks
from corpuscope.screening.ledger.fold import Ledger, Sources, build, look_up
from corpuscope.screening.ledger.identity import Candidates
from corpuscope.screening.ledger.marks import CONSENSUS, UNNAMED
from corpuscope.screening.sheets import columns
from corpuscope.screening.sheets.saved_sheet import SavedSheet, read_sheet, refuse_bad_cells

RECORD = ["id", "title", *columns.CITATION, "file", "key", "role", "included", "status", "duplicate_of", "forced"]
SHARED_WINDOW = 10
AHEAD = 500  # records of the new order that the worker passes on; a newer one comes long before they are read


@dataclass(frozen=True)
class ReadingTask:
    """What the worker is started with."""

    out: str
    name: str
    screener: str
    log: str
    settings: dict[str, Any]  # the config's `screening`


class Reading:
    def __init__(self, out: Path, name: str) -> None:
        self.folder, self.work = out / name, out / WORK / name
        self.records = store.read_table(self.work / "records.parquet", RECORD)[0].to_pandas()
        self.ranking = store.read_frame(self.work / "ranking.parquet")[0]
        self.sources, self.candidates = read_record(self.work / "sources.json", Sources), Candidates(self.records)
        if self.sources.list_version != self.candidates.list_version:
            raise InputError(f"{out}: the last run did not finish. Run it to its end.")
        own = {known for log in logs_in(self.folder, "decisions") for known in (log.name, f"{FOLDER}/{log.name}")}
        self._saved = [sheet for sheet in self.sources.sheets if sheet.name not in own]
        self._logs: dict[Path, tuple[Log, SavedSheet]] = {}

    def catch_up(self) -> bool:
        """Whether anyone's log has grown."""
        grown = False
        for path in logs_in(self.folder, "decisions"):
            fresh = Log(path, columns.LOG), SavedSheet(path.name, [], True, None)
            log, sheet = self._logs.setdefault(path, fresh)
            if lines := log.new_lines():
                part = read_sheet(SourceFile(path.name, log.header + lines), self.sources.team)
                look_up(part, self.candidates)
                refuse_bad_cells([part])
                sheet.rows, sheet.versions, grown = sheet.rows + part.rows, part.versions, True
        return grown

    def seen(self, path: Path) -> int:
        return len(self._logs[path][0].seen) if path in self._logs else 0

    def ledger(self) -> Ledger:
        return build([*self._saved, *(sheet for _, sheet in self._logs.values())], self.candidates, self.sources.team)


def waiting_for(screener: str, ledger: Ledger, ranked: Sequence[str], most: int | None = None) -> list[str]:
    """The records that this screener has yet to read: first those that others have, in that order, then the best."""
    waiting: list[str] = []
    for id in dict.fromkeys([*filter(None, ledger.order), *ranked]) if screener != CONSENSUS else ():
        own = ledger.mark_of(id, screener)
        if not (own and own.decision) and (ledger.readers_needed(id) or not ledger.team.names):
            waiting.append(id)
            if len(waiting) == most:
                break
    if ledger.team.has_shares:
        # Two people at once should not be shown the same record, but none may wait long for an absent one.
        names, turns = ledger.team.names, ledger.team.per_record
        top = waiting[:SHARED_WINDOW]
        waiting[:SHARED_WINDOW] = sorted(
            top, key=lambda id: (crc32(id.encode()) + names.index(screener)) % len(names) >= turns
        )
    return waiting


def conflicts_for(screener: str, ledger: Ledger) -> dict[str, list[dict[str, Any]]]:
    """The others' decisions are shown only on records that this screener has decided too."""
    return {
        id: [vars(mark) | {"screener": mark.screener or UNNAMED} for mark in marks.votes(ledger.marks[id])]
        for id in (*ledger.conflicts(), *ledger.conflicts(settled=True))
        if screener == CONSENSUS or screener in {mark.screener for mark in marks.votes(ledger.marks[id])}
    }
