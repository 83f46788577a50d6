"""Screening on the page: one person's records, full texts, codes and conflicts."""

import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from threading import Thread
from typing import NamedTuple
from uuid import uuid4

from corpuscope.core.errors import InputError
from corpuscope.core.storage import store
from corpuscope.journal.event import CONSENSUS, NAME, SET, SETTLE, SHOWN, Event
from corpuscope.journal.fold import Slot
from corpuscope.page.desk import Desk, Json, Value
from corpuscope.page.person import question_for, who
from corpuscope.screening.ledger import marks
from corpuscope.screening.ledger.ledger import CODING, DECISION, FULL_TEXT, LATE, SCREENING, STUDY
from corpuscope.screening.records.fields.markup import without_tags
from corpuscope.screening.sheets import columns
from corpuscope.screening.stages.queues import APART, Finished, queues_for
from corpuscope.screening.stages.rules import JOIN, NO_CODE

STAGES = {"read": SCREENING, "text": FULL_TEXT, "code": CODING}  # by their queue
CONFLICTS = "settle"
TITLES = {"read": "Read", "text": "Full text", "code": "Code", CONFLICTS: "Conflicts"}
QUICK_REASONS = 9
AHEAD = 500  # records of the new order that the worker passes on; a newer one comes long before they are read
STOPPED = "Ranking and the stopping test have stopped. Your decisions are still saved. Start `corpuscope review` again."


class Token(NamedTuple):
    action: str
    stage: str
    key: str
    id: str


class ScreeningDesk(Desk):
    def __init__(self, work: Path, journal: Path, screener: str | None) -> None:
        self.run = run = Finished(work)
        super().__init__(journal, run.candidates.record_of)
        review, ranked = run.review(self.state), run.ranking.id.tolist()
        self.sit_down(who(work.name, screener, review.screening))
        self.question = question_for(screener, self.person, review.screening, self.state)
        self.round, self.late = review.screening.round, set(review.screening.late)
        self.row_of = {id: row for row, id in enumerate(run.records.id.tolist())}
        keys, self.titles = run.records.key.tolist(), run.records.title.tolist()
        self.key_of = {id: keys[self.row_of[id]] for id in ranked}
        self.twins: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for pair in store.read_frame(work / "tables" / "possible_duplicates.parquet")[0].itertuples():
            self.twins[pair.id].append((pair.other_id, pair.reason))
            self.twins[pair.other_id].append((pair.id, pair.reason))
        file = work / "suggestions.parquet"
        self.suggested = store.read_frame(file)[0].set_index("id").to_dict("index") if run.rules.codes else {}
        self.live: Json = queues_for(self.person, review, ranked) | {"seen": -1}
        self.first_order = self.live["waiting"][SCREENING]
        self._conflicts_seen = {self.state.slot_of(event) for event in self.state.of(SHOWN)}
        self._reasons: dict[str, dict[str, str]] = defaultdict(dict)
        self._reasons_read = 0
        self.worker = self._start_worker([str(work), str(journal), self.person])

    def _start_worker(self, task: list[str]) -> subprocess.Popen[str]:
        worker = subprocess.Popen(
            [sys.executable, "-P", "-m", "corpuscope.page.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
            process_group=0,  # Ctrl-C is for the server, with which this ends
        )
        print(json.dumps([*task, AHEAD]), file=worker.stdin, flush=True)

        def follow() -> None:
            for line in worker.stdout or ():
                self.live = self.live | json.loads(line)
            worker.wait()
            self.live = {"problem": STOPPED} | self.live

        Thread(target=follow, daemon=True).start()
        return worker

    def close(self) -> None:
        self.worker.terminate()

    def about(self) -> Json:
        own = [] if self.person == CONSENSUS else ["read", "text", *["code"] * bool(self.run.rules.codes)]
        return {
            "kind": "screening",
            "person": self.person,
            "queues": {queue: TITLES[queue] for queue in [*own, CONFLICTS]},
            "question": self.question,
            "protocol": self.run.rules.protocol.model_dump(include={"question", "criteria", "highlight"}),
            "codes": self.run.rules.codes,
            "blind": self.person != CONSENSUS and len(self.run.job.team.names) > 1,
        }

    def answer(self, yes: bool) -> None:
        with self.lock:
            if self.question and self.question["about"] == "identity" and not yes:
                raise InputError("Stop with Ctrl-C, and start again with `corpuscope review --screener YOUR_NAME`.")
            if self.question and self.question["about"] == "unnamed":
                self.write(uuid4().hex, [Event(action=NAME, value=self.person * yes)])
                self.sit_down(self.person)
            self.question = None

    def _token(self, action: str, stage: str, id: str) -> str:
        return APART.join((action, stage, self.key_of.get(id, ""), id))

    def token_of(self, event: Event) -> str:
        action = SET if event.field == STUDY and self.person != CONSENSUS else event.action
        return self._token(action, event.stage, self.run.candidates.record_of(event) or "")

    def knows(self, token: str) -> bool:
        if len(parts := token.split(APART, 3)) < 4:
            return False
        action, stage, key, id = parts
        return action in (SET, SETTLE) and stage in STAGES.values() and self.key_of.get(id) == key

    def waiting(self, queue: str) -> Iterator[str]:
        if queue == CONFLICTS:
            return filter(self.knows, (self._token(SETTLE, *name.split(APART, 1)) for name in self.live["conflicts"]))
        stage = STAGES.get(queue, SCREENING)
        undone = [
            self.token_of(e)
            for e in self.own[-20:]
            if e.event in self.state.undone and (e.action, e.stage) == (SET, stage)
        ]
        # Should the worker stop, reading goes on in the order with which the page began.
        ids, is_whole = self.live["waiting"][stage], stage != SCREENING or len(self.live["waiting"][stage]) < AHEAD
        tokens = (self._token(SET, stage, id) for part in (ids, [] if is_whole else self.first_order) for id in part)
        return filter(self.knows, (token for part in (undone, tokens) for token in part))

    def _standing(self, token: Token, field: str = DECISION) -> Event | None:
        holder = CONSENSUS if token.action == SETTLE or field == STUDY else self.person
        return self.state.standing(Slot(token.stage, token.id, field, holder))

    def value_of(self, token: str) -> Value | None:
        parts = Token(*token.split(APART, 3))
        if parts.stage == CODING:
            coded = {column: event.value for column in self._columns(parts) if (event := self._standing(parts, column))}
            return coded if coded and all(coded.get(column) for column in self._columns(parts)) else None
        if not ((event := self._standing(parts)) and event.value):
            return None
        study = {STUDY: found.value} if parts.stage == FULL_TEXT and (found := self._standing(parts, STUDY)) else {}
        return {DECISION: event.value, "reason": event.reason, "note": event.note} | study

    def _votes(self, token: Token) -> list[Json]:
        return self.live["conflicts"].get(token.stage + APART + token.id, []) if token.action == SETTLE else []

    def _columns(self, token: Token) -> list[str]:
        return list(dict.fromkeys(vote["column"] for vote in self._votes(token)) or self.run.rules.codes)

    def _citation(self, id: str) -> Json:
        record = self.run.records.iloc[self.row_of[id]]
        cited = {name: record[name] for name in ("id", "title", *columns.CITATION, "file", "retracted")}
        return cited | {"abstract": without_tags(record["abstract"])}

    def show(self, token: str) -> Json:
        parts, rules = Token(*token.split(APART, 3)), self.run.rules
        twins = [
            self._citation(other)
            | {"reason": reason, "in_history": other not in self.key_of}
            | {"yours": (own := self._standing(Token(SET, SCREENING, "", other))) and own.value}
            for other, reason in self.twins.get(parts.id, ())
        ]
        if votes := self._votes(parts):
            self._note_shown(parts)
        draft = own if (own := self._standing(parts)) and not own.value else None
        return self._citation(parts.id) | {
            "stage": parts.stage,
            "twins": twins,
            "votes": votes,
            "reasons": rules.reasons(parts.stage) or self._own_reasons(parts.stage),
            "fixed_reasons": bool(rules.reasons(parts.stage)),
            "draft": {"reason": draft.reason if draft else "", "note": draft.note if draft else ""},
            "study": study.value if (study := self._standing(parts._replace(stage=FULL_TEXT), STUDY)) else "",
            "columns": self._columns(parts),
            "suggested": self.suggested.get(parts.id, {}),
        }

    def _note_shown(self, token: Token) -> None:
        """What this person decides on the record from now on is no longer blind."""
        event = self.run.candidates.seen_as(token.id)._replace(action=SHOWN, stage=token.stage, person=self.person)
        if self.person != CONSENSUS and (slot := self.state.slot_of(event)) not in self._conflicts_seen:
            self.write(uuid4().hex, [event])
            self._conflicts_seen.add(slot)

    def _own_reasons(self, stage: str) -> list[str]:
        """In the order of first use, also if that was undone, so that each keeps its key."""
        for event in self.own[self._reasons_read :]:
            if event.value == "exclude" and event.reason:
                self._reasons[event.stage].setdefault(event.reason.casefold(), event.reason)
        self._reasons_read = len(self.own)
        return list(self._reasons[stage].values())[:QUICK_REASONS]

    def heading(self, token: str) -> str:
        action, stage, _, id = token.split(APART, 3)
        kind = "Settled: " * (action == SETTLE) + {FULL_TEXT: "Full text: ", CODING: "Codes: "}.get(stage, "")
        return f"{kind}{self.titles[self.row_of[id]] or '(no title)'} ({id})"

    def events_for(self, token: str, value: Value) -> list[Event]:
        if self.question:
            raise InputError(f"First answer this: {self.question['text']}")
        parts, rules, candidates = Token(*token.split(APART, 3)), self.run.rules, self.run.candidates
        version = LATE if parts.id in self.late else candidates.list_version
        seen = candidates.seen_as(parts.id)._replace(
            action=parts.action, stage=parts.stage, round=self.round, version=version
        )
        if parts.stage == CODING:
            events = [
                seen._replace(field=column, value=value.get(column) or NO_CODE) for column in self._columns(parts)
            ]
        else:
            decision, choices = value.get(DECISION, ""), marks.CHOICES[parts.stage]
            if decision not in choices and (decision or self.value_of(token)):  # without one, only a note is kept
                raise InputError(f"A decision is one of: {JOIN.join(choices)}.")
            events = [
                seen._replace(
                    field=DECISION, value=decision, reason=value.get("reason", ""), note=value.get("note", "")
                )
            ]
            study = self._standing(parts, STUDY)
            if parts.stage == FULL_TEXT and (name := value.get(STUDY, "").strip()) != (study.value if study else ""):
                events.append(seen._replace(action=SETTLE, field=STUDY, value=name))
        events = list(map(rules.tidied, events))
        if fault := next(filter(None, map(rules.fault_in, events)), None):
            raise InputError(f"{fault[0].upper()}{fault[1:]}.")
        return events

    def status(self) -> Json:
        with self.lock:
            self.catch_up()
            read = (e for e in self.own_standing() if (e.action, e.stage, e.field) == (SET, SCREENING, DECISION))
            live, settings = self.live, self.run.job.screening
            own = [event.value for event in read if self.run.candidates.record_of(event) in self.key_of]
            later = [queue for queue in ("text", "code", CONFLICTS) if queue in self.about()["queues"]]
            return {
                "total": len(self.key_of),
                "read": len(own),
                "found_at": [place for place, decision in enumerate(own, start=1) if decision != "exclude"],
                "counts": {
                    queue: sum(not self.value_of(token) for token in set(self.waiting(queue))) for queue in later
                },
                "conflicts": list(live["conflicts"]),
                "recall": settings.recall,
                "confidence": settings.confidence,
                "standing": live.get("standing"),
                "current": live["seen"] == len(self.state.events),
                "problem": live.get("problem"),
            }
