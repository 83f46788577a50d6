"""Screening on the page: one screener's records and conflicts."""

import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from threading import Thread

from corpuscope.core.errors import InputError, listing, quoted
from corpuscope.core.spelling import label_key
from corpuscope.core.storage import store
from corpuscope.page.desk import Desk, Json, Value, log_path
from corpuscope.page.log import Log, Row
from corpuscope.page.reading import AHEAD, Reading, ReadingTask, conflicts_for, waiting_for
from corpuscope.plan.config import Config
from corpuscope.screening.ledger.fold import Ledger
from corpuscope.screening.ledger.marks import CONSENSUS, DECISIONS
from corpuscope.screening.sheets import columns

READ, SETTLE = "read", "settle"  # the two queues. A token starts with its own.
ENTERED = ("decision", "reason", "note")
QUICK_REASONS = 9
STOPPED = "Ranking and the stopping test have stopped. Your decisions are still saved. Start `corpuscope review` again."


class ScreeningDesk(Desk):
    def __init__(self, out: Path, name: str, config: Config, screener: str | None) -> None:
        reading = Reading(out, name)
        reading.catch_up()
        ledger = reading.ledger()
        self.screener = _who(name, screener, ledger)
        super().__init__(Log(log_path(out / name, "decisions", self.screener), columns.LOG))
        self.candidates, self.round, self.settings = reading.candidates, reading.sources.round, config.screening
        self.records, ranked = reading.records, reading.ranking.id.tolist()
        self.row_of = {id: row for row, id in enumerate(self.records.id.tolist())}
        keys = self.records.key.tolist()
        self.key_of = {id: keys[self.row_of[id]] for id in ranked}
        self.titles = self.records.title.tolist()
        self.twins: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for pair in store.read_frame(reading.work / "tables" / "possible_duplicates.parquet")[0].itertuples():
            self.twins[pair.id].append((pair.other_id, pair.reason))
            self.twins[pair.other_id].append((pair.id, pair.reason))
        self.first_order = waiting_for(self.screener, ledger, ranked)
        self.live: Json = {"queue": [], "conflicts": conflicts_for(self.screener, ledger), "seen": -1}

        # A sheet may have changed a decision since the log's last word on it, and the ledger knows which counts.
        self.values = self._values_in(ledger)
        self.catch_up()
        self.values = self._values_in(ledger)
        self.notes = {id: vars(m) for id in ledger.marks if (m := ledger.mark_of(id, self.screener)) and not m.decision}
        for row in self.log.rows(self.log.seen[max(reading.seen(self.log.path), len(self.log.header)) :]):
            self.enter(*self.entry_of(row))  # what another page of theirs has added while this one was loading
        task = ReadingTask(str(out), name, self.screener, str(self.log.path), self.settings.model_dump())
        self.worker = self._start_worker(task)

    def _values_in(self, ledger: Ledger) -> dict[str, Value]:
        own = {self._token(READ, id): ledger.mark_of(id, self.screener) for id in ledger.order if id}
        own = {} if self.screener == CONSENSUS else own
        own |= {self._token(SETTLE, id): m for id, m in ledger.settlements.items() if id in self.live["conflicts"]}
        return {token: {key: getattr(m, key) for key in ENTERED} for token, m in own.items() if m and m.decision}

    def _start_worker(self, task: ReadingTask) -> subprocess.Popen[str]:
        worker = subprocess.Popen(
            [sys.executable, "-P", "-m", "corpuscope.page.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
            process_group=0,  # Ctrl-C is for the server, with which this ends
        )
        os.setpriority(os.PRIO_PROCESS, worker.pid, os.nice(0) + 10)  # the page comes first
        print(json.dumps(asdict(task)), file=worker.stdin, flush=True)

        def follow() -> None:
            for line in worker.stdout or ():
                self._take(json.loads(line))
            worker.wait()
            self.live = {"problem": STOPPED} | self.live

        Thread(target=follow, daemon=True).start()
        return worker

    def _take(self, state: Json) -> None:
        with self.lock:
            self.live = self.live | state
            if state.get("seen") == len(self.log.seen):  # a colleague may have settled a conflict, or reopened it
                for id in state["conflicts"].keys() & self.key_of.keys():
                    mark = state["settled"].get(id)
                    self.enter(self._token(SETTLE, id), mark and {key: mark[key] for key in ENTERED})

    def close(self) -> None:
        self.worker.terminate()

    def _token(self, queue: str, id: str) -> str:
        return f"{queue} {self.key_of.get(id)} {id}"

    def about(self) -> Json:
        queues = {READ: "Read"} if self.screener != CONSENSUS else {}
        return {"kind": "screening", "person": self.screener, "queues": queues | {SETTLE: "Conflicts"}}

    def waiting(self, queue: str) -> Iterator[str]:
        if queue == SETTLE:
            return filter(self.knows, (self._token(SETTLE, id) for id in self.live["conflicts"]))
        again = [token.split(" ", 2)[2] for token in reversed(self._taken_back) if token.startswith(READ)]
        # Should the worker stop, reading goes on in the order with which the page began.
        is_whole = "standing" in self.live and len(self.live["queue"]) < AHEAD
        rest = [] if is_whole else self.first_order
        return (self._token(READ, id) for ids in (again, self.live["queue"], rest) for id in ids if id in self.key_of)

    def knows(self, token: str) -> bool:
        queue, _, id = (*token.split(" ", 2), "", "")[:3]
        return queue in (READ, SETTLE) and id in self.key_of and token == self._token(queue, id)

    def _citation(self, id: str) -> Row:
        record = self.records.iloc[self.row_of[id]]
        return {name: record[name] for name in ("id", "title", *columns.CITATION, "file")}

    def show(self, token: str) -> Json:
        queue, _, id = token.split(" ", 2)
        twins = [
            self._citation(other)
            | {"reason": reason, "in_history": other not in self.key_of}
            | {"yours": self.values.get(self._token(READ, other), {}).get("decision")}
            for other, reason in self.twins.get(id, ())
        ]
        votes = self.live["conflicts"].get(id, []) if queue == SETTLE else []
        draft = self.notes.get(id) if queue == READ else None
        return self._citation(id) | {"twins": twins, "votes": votes, "reasons": self._reasons(), "draft": draft}

    def _reasons(self) -> list[str]:
        """In the order of first use, so that each keeps its key."""
        used = dict.fromkeys(value["reason"] for value in self.values.values() if value["decision"] == "exclude")
        return list({reason.casefold(): reason for reason in used if reason}.values())[:QUICK_REASONS]

    def heading(self, token: str) -> str:
        queue, _, id = token.split(" ", 2)
        return f"{'Settled: ' * (queue == SETTLE)}{self.titles[self.row_of[id]] or '(no title)'} ({id})"

    def entry_of(self, row: Row) -> tuple[str, Value | None]:
        is_own = row["screener"] in (self.screener, CONSENSUS)  # two like names may share a file
        copy = (is_own and self.candidates.identify(row)) or ""
        kept = self.candidates.kept_as.get(copy, "")
        token = self._token(SETTLE if row["screener"] == CONSENSUS else READ, kept if kept in self.key_of else copy)
        return token, {key: row[key] for key in ENTERED} if row["decision"] else None

    def cells(self, token: str, value: Value | None) -> Row:
        queue, _, id = token.split(" ", 2)
        if value is not None and value.get("decision") not in DECISIONS:
            raise InputError("A decision is include, exclude or maybe.")
        return (
            self._citation(id)
            | {key: (value or {}).get(key, "") for key in ENTERED}
            | {"screener": CONSENSUS if queue == SETTLE else self.screener, "round": str(self.round)}
            | {columns.LIST_VERSION: self.candidates.list_version}
        )

    def status(self) -> Json:
        with self.lock:
            self.catch_up()
            live, own = self.live, [v["decision"] for token, v in self.values.items() if token.startswith(READ)]
            return {
                "total": len(self.key_of),
                "read": len(own),
                "found_at": [place for place, decision in enumerate(own, start=1) if decision != "exclude"],
                "counts": {SETTLE: sum(token not in self.values for token in self.waiting(SETTLE))},
                "recall": self.settings.recall,
                "confidence": self.settings.confidence,
                "standing": live.get("standing"),
                "current": live["seen"] == len(self.log.seen),
                "problem": live.get("problem"),
            }


def _who(name: str, given: str | None, ledger: Ledger) -> str:
    """The screener's name as the ledger spells it."""
    known = ledger.screeners
    if given is None and (len(known) < 2 or "" in known) and len(ledger.team.names) < 2:
        return known[0] if len(known) == 1 else ""
    if given is None:
        raise InputError(f"{name} has several screeners. Say who you are with --screener: {listing(known)}.")
    spelt = next((n for n in (CONSENSUS, *known) if label_key(n) == label_key(given)), " ".join(given.split()))
    if ledger.team.names and spelt not in (CONSENSUS, *ledger.team.names):
        raise InputError(f"{quoted(given)} is not a screener of {name}. Choose from {listing(ledger.team.names)}.")
    return spelt
