"""What one row of a saved sheet says, beside what it was issued with."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from corpuscope.core.errors import listing, quoted
from corpuscope.core.files.spreadsheet_text import comparable
from corpuscope.core.spelling import label_key
from corpuscope.journal.event import CONSENSUS
from corpuscope.screening.ledger import marks
from corpuscope.screening.ledger.ledger import DECISION, FULL_TEXT, STUDY
from corpuscope.screening.ledger.marks import Mark, Team, unpacked
from corpuscope.screening.records.votes import WORDS
from corpuscope.screening.sheets import columns
from corpuscope.screening.sheets.stamp import Stamp

FULL_TEXT_WORDS: dict[str, str | None] = {word: meant for word, meant in WORDS.items() if meant != "maybe"}
FULL_TEXT_WORDS |= dict.fromkeys(["not retrieved", "not found", "unavailable"], "not retrieved")
FULL_TEXT_WORDS |= dict.fromkeys(["awaiting", "awaiting classification", "pending"], "awaiting")


@dataclass(frozen=True)
class SheetEntry:
    mark: Mark
    carried: bool = False  # it stands as corpuscope wrote it
    revises: bool = False  # it replaces or takes back a decision that the person had before their eyes
    field: str = DECISION


@dataclass
class SheetRow:
    place: str
    cells: dict[str, str]  # ours, by our names
    added: dict[str, str]  # the others
    rank: int = 0  # 0 where the file gives none
    entries: list[SheetEntry] = field(default_factory=list)

    @property
    def is_decided(self) -> bool:
        return any(entry.mark.decision for entry in self.entries)

    @property
    def list_version(self) -> str:
        return self.cells.get(columns.LIST_VERSION, "")


def screener_named(name: str, team: Team) -> str:
    key = label_key(name)
    return next((known for known in (CONSENSUS, *team.names) if label_key(known) == key), " ".join(name.split()))


def fill_in(row: SheetRow, stamp: Stamp | None, round: int, team: Team, stage: str, fields: Sequence[str]) -> list[str]:
    """Give the row its rank and its entries. Returns what is wrong with its cells."""
    cells, problems = defaultdict(str, row.cells), list[str]()
    for name in ("rank", "round"):
        cells[name] = label_key(cells[name])
        is_needed = cells[name] or (name == "rank" and name in row.cells)
        if is_needed and not (cells[name].isdecimal() and len(cells[name]) < 10):
            problems.append(f"the {name} {quoted(cells[name])} is not a whole number (restore it)")
            cells[name] = ""
    row.rank = int(cells["rank"] or 0)
    decision = _decision(cells, stamp, stage, problems)
    mark = Mark(
        decision, screener_named(cells["screener"], team), cells["reason"], cells["note"], int(cells["round"] or round)
    )
    try:
        row.entries = _entries(mark, stamp, cells) if DECISION in fields else []
        row.entries += [entry for name in fields if name != DECISION for entry in _further(name, mark, round, cells)]
    except (ValueError, TypeError, AttributeError):
        problems.append(f"the cell under `{columns.VOTES}` or `{columns.ISSUED}` has been changed (restore it)")
    for name in {entry.mark.screener for entry in row.entries if team.names} - {"", CONSENSUS, *team.names}:
        problems.append(f"{quoted(name)} is not among the screeners {listing(team.names)}")
    return problems


def _decision(cells: dict[str, str], stamp: Stamp | None, stage: str, problems: list[str]) -> str | None:
    words = FULL_TEXT_WORDS if stage == FULL_TEXT else WORDS
    if (word := label_key(cells[DECISION])) not in words:
        problems.append(f"{quoted(cells[DECISION])} is not a decision (use {', '.join(marks.CHOICES[stage])})")
    decision, given = words.get(word), WORDS.get(label_key(cells[columns.ASREVIEW]))
    # A sheet that has been through ASReview brings back the labels that it went there with.
    if stamp and given and not (stamp.was_decided and (given == "exclude") == (stamp.letter == "e")):
        if not decision or decision[0] == stamp.letter:
            return given
        if (decision == "exclude") != (given == "exclude"):
            problems.append(f"`decision` and `{columns.ASREVIEW}` contradict each other (correct one)")
    return decision


def _entries(mark: Mark, stamp: Stamp | None, cells: dict[str, str]) -> list[SheetEntry]:
    if not stamp:  # ledger.csv names the round of each decision, and is all carried
        is_ledger = (
            cells["round"] and cells[columns.LIST_VERSION] and "probability" not in cells and "abstract" not in cells
        )
        return [SheetEntry(mark, carried=bool(is_ledger))] if Stamp.of(1, mark).letter else []
    now = Stamp.of(stamp.round, mark, stamp.sheet)
    several = [SheetEntry(each, carried=True) for each in unpacked(cells[columns.VOTES] or "[]")]
    if now == stamp:
        return several or ([SheetEntry(mark, carried=True)] if now.letter else [])
    changed = replace(mark, round=stamp.round)
    if not several:
        return [SheetEntry(changed, revises=stamp.was_decided or not now.letter)]
    # The row shows what several people's marks come to.
    if now.letter == stamp.letter or not (stamp.was_decided or mark.decision):
        settled = mark.screener == CONSENSUS
        return [*several, SheetEntry(changed if settled else replace(changed, decision=None, screener=""))]
    return _over_several(several, changed, DECISION)


def _over_several(several: list[SheetEntry], changed: Mark, field: str) -> list[SheetEntry]:
    if not changed.decision:
        return [
            SheetEntry(Mark(None, each.mark.screener, round=changed.round), revises=True, field=field)
            for each in several
        ]
    is_own = any(entry.mark.screener == changed.screener for entry in several)
    return [
        *several,
        SheetEntry(changed if is_own else replace(changed, screener=CONSENSUS), revises=True, field=field),
    ]


def _further(field: str, mark: Mark, round: int, cells: dict[str, str]) -> list[SheetEntry]:
    """A study or a column of codes. `issued` holds what the cell showed, and the marks behind that."""
    shown, packed = json.loads(cells[columns.ISSUED] or "{}").get(field, ["", "[]"])
    carried = [SheetEntry(each, carried=True, field=field) for each in unpacked(packed)]
    if comparable(cells[field]) == comparable(shown):
        return carried
    changed = Mark(cells[field] or None, CONSENSUS if field == STUDY else mark.screener, round=round)
    if len(carried) > 1:
        return _over_several(carried, changed, field)
    changed = replace(changed, screener=changed.screener or (carried[0].mark.screener if carried else ""))
    return [SheetEntry(changed, revises=bool(carried), field=field)]
