"""From the journal's state to the ledger."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from corpuscope.core.errors import quoted
from corpuscope.core.storage.files import digest
from corpuscope.journal.event import CONSENSUS, INTAKE, LIST, PAGE, SET, SETTLE, SHOWN, SKIP, Event
from corpuscope.journal.fold import LOST, Slot, State, when
from corpuscope.journal.snapshot import owner_tag
from corpuscope.screening.ledger import marks
from corpuscope.screening.ledger.identity import Candidates
from corpuscope.screening.ledger.ledger import DECISION, LATE, OWN, SCREENING, Ledger, Order
from corpuscope.screening.ledger.marks import Mark, Team

UNRANKED = "earlier"  # the version of a decision from a file without ranks, which is no evidence for stopping
_PREVAILS = {"include": 0, "maybe": 1, "exclude": 2}
Histories = dict[str, dict[str, list[Event]]]  # by record and holder


def ledger_of(state: State, candidates: Candidates, team: Team, name: str = "") -> Ledger:
    ledger = stage_ledger(state, candidates, team, SCREENING, candidates.listed)
    ledger.sheet = owner_tag(name) + ledger.sheet
    decided = {id for id, listed in ledger.marks.items() if any(mark.decision for mark in listed)}
    first: dict[str, Event] = {}
    ledger.order, ledger.late = _reading_order(state, candidates, decided, first)
    unranked = sorted(decided - set(ledger.order))
    ledger.order[:0] = unranked
    versions = {id: first[id].version if id in first else UNRANKED for id in ledger.order if id and id in decided}
    ledger.versions = {id: v for id, v in versions.items() if v not in (LATE, ledger.list_version)}
    ledger.joined = _joined(state, candidates, set(ledger.versions.values()))
    ledger.added = _own_columns(state, candidates.listed)
    return ledger


def stage_ledger(
    state: State, candidates: Candidates, team: Team, stage: str, listed: Collection[str], field: str = DECISION
) -> Ledger:
    """The marks on these records, in their order."""
    histories: Histories = defaultdict(dict)
    for slot, history in state.histories(stage):
        if slot.field == field and slot.place in listed:
            histories[slot.place][slot.holder] = history
    events = [event for by_holder in histories.values() for history in by_holder.values() for event in history]
    rounds = {event.round for event in events} or {0}
    latest = max((event.round for event in state.events.values() if event.action in (SET, SETTLE)), default=0)
    ledger = Ledger(candidates.list_version, team, latest + 1, max(rounds) - min(rounds) + bool(events))
    ledger.marks = {id: found for id, own in histories.items() if (found := _marks(own, candidates))}
    ledger.blind = _blind(state, stage, field, histories)
    ledger.order = [id for id in listed if id in ledger.marks] if stage != SCREENING else []
    ledger.on_page = any(event.origin == PAGE for event in events)
    ledger.sheet = digest(ledger.list_version, latest, sum(len(events) for events in state.slots.values()))[:8]
    return ledger


def _marks(histories: Mapping[str, list[Event]], candidates: Candidates) -> list[Mark]:
    found = [_mark(holder, history, candidates) for holder, history in sorted(histories.items())]
    if CONSENSUS in histories and not marks.disagree(found):  # a settlement lapses once the screeners come to agree
        settled = when(histories[CONSENSUS][-1])
        if any(when(history[-1]) > settled and history[-1].value for history in histories.values()):
            found = [mark for mark in found if mark.screener != CONSENSUS]
    return [mark for mark in found if mark.decision or mark.reason or mark.note]


def _mark(holder: str, history: list[Event], candidates: Candidates) -> Mark:
    """Of two near copies, screeners often exclude one as the duplicate, so where both were decided an inclusion
    prevails.
    """
    standing = history
    if len(history) > 1:
        start = max((place for place, event in enumerate(history) if event.replaces), default=0)
        standing = list({candidates.copy_of(event): event for event in history[start:]}.values())
    event = min(standing, key=lambda event: _PREVAILS.get(event.value, 3)) if len(standing) > 1 else standing[0]
    note = marks.joined(event.note for event in standing) if len(standing) > 1 else event.note
    return Mark(event.value or None, holder, event.reason, note, event.round)


def _blind(state: State, stage: str, field: str, histories: Histories) -> dict[str, dict[str, str]]:
    """A person has seen the others' decisions once the page has shown the conflict, or a later round has begun."""
    shown = {state.slot_of(event)._replace(field=field): event.time for event in reversed(state.of(SHOWN))}
    blind: dict[str, dict[str, str]] = {}
    for id, by_holder in histories.items():
        slots = [Slot(stage, id, field, holder) for holder in by_holder if holder != CONSENSUS]
        slots += [slot for slot in shown if slot[:2] == (stage, id) and slot not in slots] if len(slots) == 1 else []
        if len(slots) < 2:
            continue
        last_round = max(min((e.round for e in state.slots.get(slot, ())), default=1) for slot in slots)
        for slot in slots:
            events = state.history(slot)
            if (time := shown.get(slot)) is not None:
                before = (e for e in state.slots[slot] if e.time < time and not state.is_forgotten(e))
                events = sorted(
                    (e for e in before if e.event not in state.undone or state.undone[e.event].time > time), key=when
                )
            if (events := [event for event in events if event.round <= last_round] or events) and events[-1].value:
                blind.setdefault(id, {})[slot.holder] = events[-1].value
    return blind


def _reading_order(
    state: State, candidates: Candidates, decided: Collection[str], first: dict[str, Event]
) -> tuple[Order, list[str]]:
    """Down to the last decision, and the late records. `first` gains each record's first decision in that order."""
    order: Order = []
    copies, late, gap = set[str | None](), dict[str, None](), 0
    # By round first, since a sheet may be taken in after decisions that were made later.
    for event in sorted(state.of(SET, SKIP), key=lambda event: event.round):
        if event.stage != SCREENING or event.field != DECISION or (id := candidates.record_of(event)) is None:
            continue
        if event.version == LATE and id in candidates.listed:
            late[id] = None
        if not (event.rank or (event.origin == PAGE and event.value)):
            continue
        if event.value:
            first.setdefault(id, event)
        if (copy := candidates.copy_of(event)) not in copies:
            copies.add(copy)
            order += [None] * (min(event.rank, len(candidates.kept_as)) - len(order))
            while gap < len(order) and order[gap] is not None:
                gap += 1
            # A sheet's record takes the place of its rank if that is free. The page fills a deleted row's place.
            place = min(event.rank, len(order)) - 1 if event.rank else gap
            if place < len(order) and order[place] is None:
                order[place] = id
            else:
                order.append(id)
    once = {id: place for place, id in reversed(list(enumerate(order)))}  # a row that was merged away leaves no gap
    order = [id for place, id in enumerate(order) if id is None or (once[id] == place and id in candidates.listed)]
    while order and order[-1] not in decided:
        order.pop()
    return order, list(late)


def _joined(state: State, candidates: Candidates, versions: set[str]) -> dict[str, list[str]]:
    members = defaultdict(set)
    for event in state.events.values() if versions else ():
        if event.action == LIST and event.version in versions:
            members[event.version].update(event.value.split())
    return {
        version: sorted(
            candidates.listed - {candidates.kept_as[id] for id, key in candidates.member_key.items() if key in keys}
        )
        for version, keys in members.items()
    }


def _own_columns(state: State, listed: Collection[str]) -> dict[str, dict[str, dict[str, str]]]:
    added: dict[str, dict[str, dict[str, str]]] = {name: {} for event in state.of(INTAKE) for name in event.clues}
    for slot, history in state.histories(SCREENING):
        if slot.field.startswith(OWN) and slot.place in listed and history[-1].value:
            added.setdefault(slot.field.removeprefix(OWN), {}).setdefault(slot.holder, {})[slot.place] = history[
                -1
            ].value
    return added


def standing_events(state: State, candidates: Candidates) -> tuple[set[str], dict[str, str]]:
    """The ids of the events that count, and of the unplaced with a reason. Those on past records are closed."""
    counting, unplaced = set(), {}
    for slot, (*_, event) in state.histories():
        if event.value or event.note:
            if slot.place in candidates.listed:
                counting.add(event.event)
            elif slot.place.startswith(LOST) or slot.place not in candidates.past:
                unplaced[event.event] = "no single record of the search is the one that was decided"
    return counting, unplaced


def remarks(state: State, candidates: Candidates) -> list[str]:
    """Whatever deduplication did to a screener's work is said, with the first record that it concerns."""
    merged, differing = [], []
    for slot, history in state.histories(SCREENING):
        if slot.field == DECISION and (last := history[-1]).value:
            if slot.place in candidates.past:
                is_new = candidates.copy_of(last) != slot.place and not candidates.past[slot.place]
                differing += [last] * (is_new and last.value == "include")
            elif not last.replaces and len({candidates.copy_of(event) for event in history}) > 1:
                merged.append(last)
    kinds = {
        "Decided records that turned out to be copies, of which an inclusion prevails": merged,
        "Records that you included, but that the history has as excluded, which stands": differing,
    }
    return [
        f"{kind}: {len(events):,} (first: {quoted(events[0].title, 50)})." for kind, events in kinds.items() if events
    ]
