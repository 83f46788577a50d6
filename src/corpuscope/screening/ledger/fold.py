"""The ledger: each screener's current decision on each of today's records, and the order of reading.

Every sheet, count and test follows from it. It follows from the files of decisions alone, so it can be made again
at any time, and no run stores anything that a later one needs.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import pandas as pd

from corpuscope.core.files.source import SourceFile
from corpuscope.screening.ledger import marks
from corpuscope.screening.ledger.decision_files import no_candidate, read_sheets, reconcile
from corpuscope.screening.ledger.identity import Candidates
from corpuscope.screening.ledger.list_version import UNNAMED, versions_that_count
from corpuscope.screening.ledger.marks import CONSENSUS, Mark, Team
from corpuscope.screening.ledger.reading_order import Order, in_time, reading_order
from corpuscope.screening.sheets.columns import CITATION
from corpuscope.screening.sheets.saved_sheet import SavedSheet, SheetEntry, SheetRow, refuse_bad_cells

Written = tuple[SheetEntry, SheetRow]
_PREVAILS = {"include": 0, "maybe": 1, "exclude": 2, None: 3}


@dataclass
class Ledger:
    """Every id is that of the record's row in the next sheet."""

    list_version: str
    team: Team = field(default_factory=Team)
    round: int = 1  # the one that comes next
    marks: dict[str, list[Mark]] = field(default_factory=dict)  # at most one for each screener
    order: Order = field(default_factory=list)  # down to the last decision, with the records that were skipped
    earlier: dict[str, str] = field(default_factory=dict)  # the version, for decisions made before a record joined
    added: dict[str, dict[str, dict[str, str]]] = field(default_factory=dict)  # own columns, by name, screener and id
    notes: list[str] = field(default_factory=list)
    on_page: bool = False  # whether any of it was entered on the reading page

    @property
    def outcomes(self) -> dict[str, Mark]:
        """Of the decided records, in reading order."""
        every = ((id, marks.outcome(self.marks[id])) for id in self.order if id and id in self.marks)
        return {id: mark for id, mark in every if mark.decision}

    @property
    def decisions(self) -> dict[str, bool]:
        """Whether each decided record goes on to full text, as a maybe and an open conflict do."""
        return {id: mark.decision != "exclude" for id, mark in self.outcomes.items()}

    @property
    def screeners(self) -> list[str]:
        """Those of the config, and then any others who decided. "" is whoever gave no name."""
        deciding = {mark.screener for listed in self.marks.values() for mark in marks.votes(listed)}
        return list(dict.fromkeys([*self.team.names, *sorted(deciding)]))

    @property
    def settlements(self) -> dict[str, Mark]:
        return {id: mark for id, listed in self.marks.items() if (mark := marks.settlement(listed))}

    def mark_of(self, id: str, screener: str) -> Mark | None:
        return next((mark for mark in self.marks.get(id, ()) if mark.screener == screener), None)

    def readers_needed(self, id: str | None) -> int:
        listed = self.marks.get(id or "", ())
        if not listed:
            return self.team.per_record
        return 0 if marks.settlement(listed) else max(self.team.per_record - len(marks.votes(listed)), 0)

    def conflicts(self, *, settled: bool = False) -> list[str]:
        disputed = [id for id in self.order if id and marks.disagree(self.marks.get(id, ()))]
        return [id for id in disputed if bool(marks.settlement(self.marks[id])) == settled]


@dataclass(frozen=True)
class Sources:
    """What a run made its ledger from. The reading page adds its newer lines, without reading any sheet again."""

    sheets: list[SavedSheet]
    team: Team
    round: int
    list_version: str
    vectors: str = ""  # the name of the file that the ranker used, if any


def ledger_and_sources(files: Sequence[SourceFile], records: pd.DataFrame, team: Team) -> tuple[Ledger, Sources]:
    """`records` is the whole table, with the copies that were removed."""
    candidates = Candidates(records)
    sheets = read_sheets(files, team)
    for sheet in sheets:
        look_up(sheet, candidates)
    refuse_bad_cells(sheets)
    notes = reconcile(sheets)
    ledger = build(sheets, candidates, team)
    sources = Sources(list(map(_in_brief, sheets)), team, ledger.round, ledger.list_version)
    return replace(ledger, notes=notes + ledger.notes), sources


def _in_brief(sheet: SavedSheet) -> SavedSheet:
    """Without the rows and cells that bear on no decision, nor on the order."""
    last = max((row.rank for row in sheet.rows if row.is_decided), default=0)
    rows = [
        replace(row, cells={name: cell for name, cell in row.cells.items() if name not in CITATION}, added={})
        for row in sheet.rows
        if row.entries or row.rank <= last
    ]
    return replace(sheet, rows=rows)


def look_up(sheet: SavedSheet, candidates: Candidates) -> None:
    """Find each row's record, and the versions of the list that the stopping test may draw on."""
    for row in sheet.rows:
        row.copy = candidates.identify(row.cells)
        row.added = {name: cell for name, cell in row.added.items() if name not in candidates.source_columns}
        if row.copy is None and row.is_decided:
            sheet.problems.append((no_candidate(sheet), row.place))
    sheet.versions = versions_that_count(sheet, candidates)


def build(sheets: Sequence[SavedSheet], candidates: Candidates, team: Team) -> Ledger:
    ledger = Ledger(candidates.list_version, team, on_page=any(sheet.is_log and sheet.rows for sheet in sheets))
    rows = [row for item in in_time(sheets) for row in (item.rows if isinstance(item, SavedSheet) else [item])]
    current, overruled = _current(rows, candidates)
    record_of = _record_of({row.copy for row in rows if row.copy}, current, candidates)
    written = {record_of[copy]: listed for listed in current.values() if (copy := listed[0][1].copy or "") in record_of}
    ledger.marks = {id: joined for id, listed in written.items() if (joined := _one_each(listed))}
    ledger.round = 1 + max((entry.mark.round for listed in current.values() for entry, _ in listed), default=0)

    decided = {id for id, listed in ledger.marks.items() if any(mark.decision for mark in listed)}
    ledger.order = reading_order(sheets, record_of, decided, len(candidates.kept_as))
    unplaced = sorted(decided - set(ledger.order))
    ledger.order[:0], ledger.earlier = unplaced, dict.fromkeys(unplaced, UNNAMED)
    for sheet in sheets:
        for row in sheet.rows:
            first_reading = sheet.is_log and row.cells["action"] == "decide" and row.cells["screener"] != CONSENSUS
            is_evidence = (first_reading or "rank" in row.cells) and row.is_decided
            if is_evidence and row.list_version not in sheet.versions and row.copy in record_of:
                ledger.earlier.setdefault(record_of[row.copy], row.list_version or UNNAMED)
    ledger.added = _own_columns(rows, record_of)
    lost = [row for row in rows if row.copy not in record_of and (row.entries or any(row.added.values()))]
    ledger.notes = _notes(ledger, written, candidates) + _remarks(
        {
            "Decisions that a later file or row of the same screener and round replaces": overruled,
            "Decisions from a file without ranks, which the stopping test counts as found but not as evidence": [
                written[id][0][1] for id in unplaced
            ],
            "Undecided rows that have left the list, so that your entries on them are only in your own copy": lost,
        }
    )
    return ledger


def _current(rows: Iterable[SheetRow], candidates: Candidates) -> tuple[dict[str, list[Written]], list[SheetRow]]:
    """By the record that was kept, each screener's newest entry on each copy. Also the rows that lost a tie."""
    every = [(entry, row) for row in rows if row.copy for entry in row.entries]
    every.sort(key=lambda written: (written[0].mark.round, not written[0].carried))
    current: dict[str, dict[tuple[str, str | None], Written]] = defaultdict(dict)
    overruled = []
    for entry, row in every:
        standing, mark = current[candidates.kept_as[row.copy or ""]], entry.mark
        if not mark.screener and "rank" not in row.cells and "event" not in row.cells:
            others = [other.mark for other, _ in standing.values()]
            mark = replace(mark, screener=CONSENSUS) if marks.disagree(others) else mark
        if entry.revises:
            for key in [key for key in standing if key[0] == mark.screener]:
                del standing[key]
        if before := standing.get((mark.screener, row.copy)):
            old = before[0].mark
            if replace(mark, round=old.round) == old:
                continue
            if old.decision and not mark.decision:  # a note in one file takes back no decision in another
                mark = replace(old, note=marks.joined([old.note, mark.note]))
            elif old.decision and old.decision != mark.decision and old.round == mark.round and not before[0].carried:
                overruled.append(before[1])
        standing[mark.screener, row.copy] = replace(entry, mark=mark) if mark is not entry.mark else entry, row
    return {kept: _without_renamed(list(standing.values())) for kept, standing in current.items()}, overruled


def _without_renamed(written: list[Written]) -> list[Written]:
    """Someone who puts their name to a sheet's earlier rows is no second screener of them."""
    named = {
        replace(e.mark, screener="") for e, row in written if e.carried and e.mark.screener and len(row.entries) == 1
    }
    return [(entry, row) for entry, row in written if entry.mark not in named] if len(written) > 1 else written


def _record_of(copies: set[str], current: dict[str, list[Written]], candidates: Candidates) -> dict[str, str]:
    """A decided record that now repeats a past one stays on the list, or its decision would be lost."""
    stands_for = {kept: kept for kept in candidates.listed}
    for kept, written in current.items():
        entry, row = min(written, key=lambda each: _PREVAILS[each[0].mark.decision])
        if kept not in stands_for and entry.mark.decision and row.copy:
            stands_for[kept] = row.copy
    return {copy: stands_for[kept] for copy in copies if (kept := candidates.kept_as[copy]) in stands_for}


def _one_each(written: list[Written]) -> list[Mark]:
    """Of two near copies, screeners often exclude one as the duplicate, so an inclusion prevails."""
    by_screener = defaultdict(list)
    for entry, _ in written:
        if entry.mark.decision or entry.mark.reason or entry.mark.note:
            by_screener[entry.mark.screener].append(entry.mark)
    return [
        replace(min(own, key=lambda mark: _PREVAILS[mark.decision]), note=marks.joined(mark.note for mark in own))
        if len(own) > 1
        else own[0]
        for _, own in sorted(by_screener.items())
    ]


def _own_columns(rows: Iterable[SheetRow], record_of: dict[str, str]) -> dict[str, dict[str, dict[str, str]]]:
    added: dict[str, dict[str, dict[str, str]]] = {}
    for row in rows:
        for name, cell in row.added.items():
            by_screener = added.setdefault(name, {})
            if cell and (id := record_of.get(row.copy or "")):
                screener = row.entries[0].mark.screener if len(row.entries) == 1 else row.cells.get("screener", "")
                cells = by_screener.setdefault(screener, {})
                cells[id] = marks.joined([cells.get(id, ""), cell])
    return added


def _notes(ledger: Ledger, written: dict[str, list[Written]], candidates: Candidates) -> list[str]:
    """Whatever deduplication did to a screener's work is said, with the first row that it concerns."""
    decided = {id: [(e.mark, row) for e, row in listed if e.mark.decision] for id, listed in written.items()}
    merged = {id: group for id, group in decided.items() if len({row.copy for _, row in group}) > 1}
    past = {id: group[0][1] for id, group in decided.items() if id not in candidates.listed}
    goes_on = ledger.decisions if past else {}
    notes = _remarks(
        {
            "Decided records that turned out to be copies, and now share one row": [g[0][1] for g in merged.values()],
            "Excluded records that turned out to be copies of an included one, and count as included": [
                row
                for id, group in merged.items()
                for mark, row in group
                if mark.decision == "exclude" and (ledger.mark_of(id, mark.screener) or mark).decision != "exclude"
            ],
            "Decided records that repeat a past record, and stay in the sheet with your decision": list(past.values()),
            "Decisions that differ from the history's on the same record": [
                row for id, row in past.items() if goes_on[id] != candidates.past_decision(id)
            ],
        }
    )
    deciding = {mark.screener for listed in ledger.marks.values() for mark in marks.votes(listed)}
    if deciding and (absent := [name for name in ledger.team.names if name not in deciding]):
        notes.append(f"No decision by {' or '.join(absent)} was passed. Pass everyone's latest sheet in every round.")
    return notes


def _remarks(kinds: dict[str, list[SheetRow]]) -> list[str]:
    return [f"{kind}: {len(rows):,} (first: {rows[0].where})." for kind, rows in kinds.items() if rows]
