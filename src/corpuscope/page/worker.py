"""The process that ranks again and runs the stopping test as decisions come, so that the page never waits for either.

It follows the journal on the disk, prints each new state as a line of JSON, and ends when its input is closed.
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
from corpuscope.journal.fold import State
from corpuscope.journal.reading import Follower
from corpuscope.screening.ranking.rankers.settled import read_settled
from corpuscope.screening.ranking.validation import read_validation
from corpuscope.screening.round import Reranker, standing, with_entries
from corpuscope.screening.stages.queues import Finished, queues_for

PAUSE = 0.03


class Worker:
    def __init__(self, work: str, journal: str, person: str, ahead: int) -> None:
        self.run, self.follower, self.person, self.ahead = Finished(Path(work)), Follower(Path(journal)), person, ahead
        self.state = State(self.run.candidates.record_of, self.follower.new_events())
        self.review = self.run.review(self.state)
        # The ranking, and the decisions that it has learned from. One value, since another thread replaces it.
        read = self.run.ranking[self.run.ranking.decision != ""]
        self.ranked = self.run.ranking, dict(zip(read.id, read.decision != "exclude", strict=True))

    def rank_again(self) -> None:
        run, settings = self.run, self.run.job.screening
        vectors = store.read_vectors(run.vectors[0])[0] if run.vectors else None
        validation = read_validation(run.work / "validation.parquet")
        settled = read_settled(run.work / "settled.parquet")
        learner = Reranker(run.records, vectors, validation, settings.ranker, settings.positive_weight, settled)
        while True:
            review = self.review
            if (decisions := review.screening.decisions) != self.ranked[1]:
                self.ranked = learner.ranking(decisions), decisions
            while self.review is review:
                time.sleep(PAUSE)

    def report(self) -> None:
        title_of, told = self.run.records.set_index("id").title, None
        settings = self.run.job.screening.model_dump(include={"recall", "confidence", "records_per_hour"})
        while True:
            if self.state.add(self.follower.new_events()):
                self.review, told = self.run.review(self.state), None
            if told is (ranked := self.ranked):
                time.sleep(PAUSE)
                continue
            ledger, told = self.review.screening, ranked
            ranking = with_entries(ranked[0], ledger)
            progress, test = standing(ranking.assign(title=ranking.id.map(title_of)), ledger, **settings)
            _say(
                seen=len(self.state.events),
                **queues_for(self.person, self.review, ranking.id.tolist(), self.ahead),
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


def _work(task: list[Any]) -> None:
    worker = Worker(*task)
    _start(worker.rank_again)
    worker.report()


if __name__ == "__main__":
    given = json.loads(sys.stdin.readline())
    _start(lambda: _work(given))
    sys.stdin.read()  # in the main thread, since no thread pool starts once that has ended
    os._exit(0)
