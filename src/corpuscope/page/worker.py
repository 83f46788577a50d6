"""The process that ranks again and runs the stopping test as decisions come, so that the page never waits for either.

It follows the logs on the disk, prints each new state as a line of JSON, and ends when its input is closed.
"""

import json
import os
import sys
import time
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from threading import Thread
from typing import Any

from corpuscope.core.errors import InputError
from corpuscope.core.storage import store
from corpuscope.core.storage.files import plain
from corpuscope.page.reading import AHEAD, Reading, ReadingTask, conflicts_for, waiting_for
from corpuscope.screening.ranking.validation import read_validation
from corpuscope.screening.round import Reranker, standing, with_entries

PAUSE = 0.03


class Worker:
    def __init__(self, task: ReadingTask) -> None:
        self.task, self.reading = task, Reading(Path(task.out), task.name)
        file = self.reading.sources.vectors
        self.vectors = store.read_vectors(self.reading.work / "vectors" / file)[0] if file else None
        self.validation = read_validation(self.reading.work / "validation.parquet")
        self.reading.catch_up()
        self.ledger = self.reading.ledger()
        # The ranking, and the decisions that it has learned from. One value, since another thread replaces it.
        read = self.reading.ranking[self.reading.ranking.decision != ""]
        self.ranked = self.reading.ranking, dict(zip(read.id, read.decision != "exclude", strict=True))

    def rank_again(self) -> None:
        settings = self.task.settings
        records, ranker, weight = self.reading.records, settings["ranker"], settings["positive_weight"]
        learner = Reranker(records, self.vectors, self.ledger, self.validation, ranker, weight)
        while True:
            ledger = self.ledger
            if (decisions := ledger.decisions) != self.ranked[1]:
                self.ranked = learner.ranking(decisions), decisions
            while self.ledger is ledger:
                time.sleep(PAUSE)

    def report(self) -> None:
        task, title_of = self.task, self.reading.records.set_index("id").title
        settings = {key: task.settings[key] for key in ("recall", "confidence", "records_per_hour")}
        told = None
        while True:
            if self.reading.catch_up():
                self.ledger, told = self.reading.ledger(), None
            if told is (ranked := self.ranked):
                time.sleep(PAUSE)
                continue
            ledger, told = self.ledger, ranked
            ranking = with_entries(ranked[0], ledger)
            progress, test = standing(ranking.assign(title=ranking.id.map(title_of)), ledger, **settings)
            _say(
                seen=self.reading.seen(Path(task.log)),
                queue=waiting_for(task.screener, ledger, ranking.id.tolist(), AHEAD),
                conflicts=conflicts_for(task.screener, ledger),
                settled={id: vars(mark) for id, mark in ledger.settlements.items()},
                standing={
                    "decided": asdict(progress),
                    "stopping": test and asdict(test),
                    "learned": ranked[1] == ledger.decisions,
                },
            )


def _say(**state: Any) -> None:
    print(json.dumps(plain(state)), flush=True)


def _start(work: Callable[[], object]) -> None:
    """The process ends with any of its threads."""

    def run() -> None:
        try:
            work()
        except InputError as error:
            _say(problem=str(error))
        except BrokenPipeError:
            pass
        except BaseException:
            sys.excepthook(*sys.exc_info())
        os._exit(0)

    Thread(target=run).start()


def _work(task: ReadingTask) -> None:
    while True:
        try:
            worker = Worker(task)
        except FileNotFoundError:  # a run is replacing it
            time.sleep(1)
        else:
            _start(worker.rank_again)
            worker.report()


if __name__ == "__main__":
    given = ReadingTask(**json.loads(sys.stdin.readline()))
    _start(sys.stdin.read)
    _start(lambda: _work(given))
