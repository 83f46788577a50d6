"""Take the files of decisions into the journal: our own sheets, and other tools' exports."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from pathlib import Path, PurePosixPath

from corpuscope.core.errors import InputError
from corpuscope.core.spelling import label_key
from corpuscope.core.storage.files import digest
from corpuscope.journal.event import CONSENSUS, LIST, MACHINE, NAME, SET, SETTLE, SKIP, Event, key_of
from corpuscope.journal.fold import Slot
from corpuscope.journal.intake import SEEN, Filled, Intake
from corpuscope.journal.snapshot import Passed, checksum_of, refuse_anothers
from corpuscope.screening.ledger import marks
from corpuscope.screening.ledger.identity import Candidates, seen_as
from corpuscope.screening.ledger.ledger import DECISION, LATE, OWN, SCREENING
from corpuscope.screening.ledger.marks import Team
from corpuscope.screening.sheets.entries import SheetRow
from corpuscope.screening.sheets.other_tools import is_our_sheet, tool_export
from corpuscope.screening.sheets.saved_sheet import SavedSheet, read_sheet, refuse_bad_cells
from corpuscope.screening.stages.rules import Rules

KEYS_A_LINE = 2_000


@dataclass(frozen=True)
class SheetIntake:
    intake: Intake
    candidates: Candidates
    team: Team
    rules: Rules = field(default_factory=Rules)
    name: str = ""
    out: Path = Path()
    journals: Mapping[str, Path] | None = None  # of all that the output folder holds

    def take(self, passed: Passed) -> None:
        self._note_list(self.candidates.list_version, self.candidates.members)
        ours = {
            source: read_sheet(file, self.team, self.rules.codes)
            for source, file in passed.items()
            if is_our_sheet(file)
        }
        refuse_bad_cells(ours.values())
        _number_rounds(list(ours.values()), self._next_round)
        new = [source for source, file in passed.items() if not self.intake.has_taken(source, checksum_of(file))]
        for source in (source for source in new if source in ours):
            refuse_anothers(passed[source], ours[source].id, self.name, dict(self.journals or {}))
        self._name_people(ours)
        carried = [e for sheet in ours.values() for row in sheet.rows for e in self._entries(sheet, row) if e.carried]
        for source in sorted((s for s in new if s in ours), key=lambda s: (ours[s].round, not ours[s].has_ranks)):
            filled = self._filled(source, checksum_of(passed[source]), ours[source])
            self._refuse_against_the_protocol(filled, ours[source])
            self._take(filled, passed[source].name, carried)
        for source in (source for source in new if source not in ours):
            export = tool_export(source, passed[source], self.intake, self.team, self.out, self._next_round)
            self._take(replace(export, events=list(map(self._placed, export.events))), passed[source].name, [])
        if new and not self.intake.state.slots:
            raise InputError(
                f"{passed[new[0]].name}: the `decision` column is empty. Enter decisions and save the file."
            )

    @property
    def _next_round(self) -> int:
        return 1 + max((events[-1].round for events in self.intake.state.slots.values()), default=0)

    def _take(self, filled: Filled, name: str, carried: Sequence[Event]) -> None:
        decided = [event for event in filled.events if event.value and not event.field.startswith(OWN)]
        is_known = any(self.intake.state.slots.get(self.intake.state.slot_of(event)) for event in decided)
        if decided and not (is_known or any(map(self.candidates.record_of, decided))):
            raise InputError(
                f"{name}: none of its decided records is among the candidates. Use a sheet of this search."
            )
        self.intake.take(filled, carried)

    def _refuse_against_the_protocol(self, filled: Filled, sheet: SavedSheet) -> None:
        if not (sheet.is_old and sheet.stage == SCREENING and sheet.id):  # those were filled in before any protocol
            faults = {
                e.title: fault
                for e in self.intake.changes(filled)
                if not e.carried and (fault := self.rules.fault_in(e))
            }
            titles = ((self._placed(seen_as(row.cells)).title, row.place) for row in sheet.rows if faults)
            refuse_bad_cells(
                [replace(sheet, problems=[(faults[title], place) for title, place in titles if title in faults])]
            )

    def _note_list(self, version: str, members: Sequence[str]) -> None:
        """So that a later run can tell which records have joined since."""
        if not any(e.action == LIST and e.version == version for e in self.intake.state.events.values()):
            lines = (" ".join(members[start : start + KEYS_A_LINE]) for start in range(0, len(members), KEYS_A_LINE))
            self.intake.add(
                Event(action=LIST, origin=MACHINE, stage=SCREENING, version=version, value=line) for line in lines
            )

    def _placed(self, event: Event) -> Event:
        """With all that is known of its copy, since a sheet may have lost columns."""
        if not (copy := self.candidates.copy_of(event)):
            return event
        seen = self.candidates.seen_as(copy)
        return event._replace(id=seen.id, title=seen.title, key=seen.key)

    def _entries(self, sheet: SavedSheet, row: SheetRow) -> Iterator[Event]:
        for entry in row.entries:
            mark = entry.mark
            event = self._placed(seen_as(row.cells))._replace(
                stage=sheet.stage,
                rank=row.rank,
                version=row.list_version,
                action=SETTLE if mark.screener == CONSENSUS else SET,
                person=mark.screener,
                field=entry.field,
                value=mark.decision or "",
                reason=mark.reason,
                note=mark.note,
                round=mark.round if entry.carried else sheet.round or 1,
                carried="yes" * entry.carried,
                replaces=SEEN * entry.revises,
            )
            yield event if entry.carried else self.rules.tidied(event)

    def _filled(self, source: str, checksum: str, sheet: SavedSheet) -> Filled:
        state, own = (
            self.intake.state,
            [name for name in sheet.own_columns if name not in self.candidates.source_columns],
        )
        seen = [
            seen_as(row.cells)._replace(stage=sheet.stage, field=DECISION, round=sheet.round or 1) for row in sheet.rows
        ]
        version = self._version(sheet, seen)
        depth, events = max((row.rank for row in sheet.rows if row.is_decided), default=0), []
        for row, plain in zip(sheet.rows, seen, strict=True):
            entered = [
                self._as_meant(e, sheet)._replace(version=e.version or version) for e in self._entries(sheet, row)
            ]
            is_above = 0 < row.rank <= depth
            if not row.is_decided and (is_above or row.list_version == LATE):
                entered.append(
                    self._placed(plain)._replace(action=SKIP, rank=row.rank * is_above, version=row.list_version)
                )
            events += [event._replace(rank=event.rank * is_above) for event in entered]
            events += self._own_cells(row, plain, own)
        places = {state.slot_of(event).place for event in seen}
        fields = {*sheet.fields, *(OWN + name for name in own)}

        def covers(slot: Slot) -> bool:
            return slot.stage == sheet.stage and slot.place in places and slot.field in fields

        about = Event(stage=sheet.stage, person=sheet.signed, key=key_of(dict.fromkeys(own, "own")))
        return Filled(source, checksum, sheet.id, events, covers, about, is_old=sheet.is_old)

    def _version(self, sheet: SavedSheet, seen: Sequence[Event]) -> str:
        """Where the journal does not know the sheet's list, the rows stand for it. A deleted row then counts as
        late.
        """
        if not (sheet.has_ranks and sheet.stage == SCREENING):
            return ""
        keys = sorted(filter(None, (self.candidates.member_key.get(self.candidates.copy_of(e) or "") for e in seen)))
        stated = [row.list_version for row in sheet.rows if row.list_version not in ("", LATE)]
        version = stated[-1] if stated else "s" + digest(keys)[:10]
        self._note_list(version, keys)
        return version

    def _as_meant(self, event: Event, sheet: SavedSheet) -> Event:
        """A decision without a name or a rank, on a record that is in dispute, settles it."""
        if event.person or sheet.has_ranks or event.action != SET:
            return event
        state, slot = self.intake.state, self.intake.state.slot_of(event)
        cast = {state.standing(slot._replace(holder=name)) for name in self._people}
        return event._replace(action=SETTLE) if len({e.value for e in cast if e and e.value}) > 1 else event

    @cached_property
    def _people(self) -> set[str]:
        """Who has decided, by the time that the sheets with ranks are in."""
        return {slot.holder for slot in self.intake.state.slots} - {CONSENSUS}

    def _own_cells(self, row: SheetRow, seen: Event, names: Sequence[str]) -> Iterator[Event]:
        """No stamp covers them, so a cell counts as carried if it only repeats what the journal holds."""
        person = row.entries[0].mark.screener if len(row.entries) == 1 else row.cells.get("screener", "")
        for name in (name for name in names if row.added[name]):
            event = self._placed(seen)._replace(stage=SCREENING, field=OWN + name, person=person, value=row.added[name])
            slot, parts = self.intake.state.slot_of(event), set(event.value.split(marks.SEPARATOR))
            holders = {person, "", *self.team.names, *person.split(marks.SEPARATOR)}
            known = {
                e.value for holder in holders for e in self.intake.state.slots.get(slot._replace(holder=holder), ())
            }
            if event.value in known or parts <= known:
                yield from [event._replace(carried="yes")] * bool(self.intake.state.slots.get(slot))
            else:
                yield event

    def _name_people(self, sheets: Mapping[str, SavedSheet]) -> None:
        state = self.intake.state
        known = {slot.holder for slot in state.slots} - {"", CONSENSUS}
        spelt = {label_key(name): name for name in sorted(known, reverse=True)}
        for source, sheet in sheets.items():
            last = self.intake.earlier(source)
            sheet.rename(lambda name: spelt.setdefault(label_key(name), name))
            sheet.sign(last.person if last and last.sheet == sheet.id else "")
        for source in _rivals({source: sheet for source, sheet in sheets.items() if sheet.has_ranks}):
            if not self.intake.earlier(source):
                stems = [PurePosixPath(other).stem for other in sheets]
                sheets[source].sign(stem if stems.count(stem := PurePosixPath(source).stem) == 1 else source)
        # Whoever has read without a name, and then types one in the next sheet, is still one person.
        new = {name for sheet in sheets.values() for name in sheet.people} - known - {"", CONSENSUS}
        goes_on = any(new <= sheet.people and sheet.carries_unnamed for sheet in sheets.values())
        if len(new) == 1 and goes_on and not (known or self.team.names or state.of(NAME)):
            self.intake.add([Event(action=NAME, person=min(new), value=min(new))])


def _number_rounds(sheets: Sequence[SavedSheet], first: int) -> None:
    """Sheets of version 0.1.0 name no round. A later one has more decisions, and another ranking."""
    round, ranks = max([first, *(sheet.round or 1 for sheet in sheets)]), dict[str, int]()
    for sheet in sorted(
        (s for s in sheets if s.round is None), key=lambda s: (not s.has_ranks, sum(r.is_decided for r in s.rows))
    ):
        own = {row.cells["id"]: row.rank for row in sheet.rows if row.rank}
        if any(ranks.get(id, rank) != rank for id, rank in own.items()):
            round, ranks = round + 1, {}
        sheet.round, ranks = round, ranks | own


def _rivals(sheets: Mapping[str, SavedSheet]) -> list[str]:
    """Copies of one sheet that disagree, and name nobody, are taken for two people's. That loses no inclusion."""
    fresh = {
        source: {
            r.cells["id"]: e.mark.decision
            for r in sheet.rows
            for e in r.entries
            if not (e.mark.screener or e.carried or e.revises)
        }
        for source, sheet in sheets.items()
    }
    rounds = {
        sheets[a].round
        for a, b in combinations(sheets, 2)
        if sheets[a].round == sheets[b].round
        and any(d and fresh[b].get(id) not in (None, d) for id, d in fresh[a].items())
    }
    return [source for source, sheet in sheets.items() if fresh[source] and sheet.round in rounds]
