"""How far the reading has come, and whether it may stop."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpuscope.screening.findings import Progress, Stopping, Waiting
from corpuscope.screening.ledger import marks
from corpuscope.screening.ledger.ledger import Ledger
from corpuscope.screening.stopping import hypergeometric

MOST_NAMED = 20


class StopEvidence(NamedTuple):
    decisions: np.ndarray  # of the finished records, true for one that goes on to full text
    start: int  # how many of them, at the front, are no draws from the unread records
    unbroken: int
    restart: int


def evidence(ledger: Ledger, ranked: Sequence[str]) -> StopEvidence:
    """`ranked` holds the ids of the whole list, which starts in the ledger's order.

    The draws are the unbroken stretch of finished records at the top of the list. One that was finished further
    down only leaves the unread records, and counts as found if it was included. One that awaits a second screener
    counts as unread. Late records count as found too, and are never draws.
    """
    decisions, top, late = ledger.decisions, ranked[: len(ledger.order)], set(ledger.late)
    unbroken = next((place for place, id in enumerate(top) if ledger.readers_needed(id)), len(top))
    restart = max((place for place, id in enumerate(decisions, start=1) if id in ledger.earlier), default=0)
    draws = dict.fromkeys(id for id in top[restart:unbroken] if id not in late)
    others = [id for id in top if id not in draws and not ledger.readers_needed(id)]
    return StopEvidence(
        np.array([decisions[id] for id in (*others, *draws)], dtype=bool), len(others), unbroken, restart
    )


def assess(
    ledger: Ledger, ranked: Sequence[str], titles: Sequence[str], *, recall: float, confidence: float
) -> tuple[Progress, Stopping | None]:
    outcomes, (decisions, start, unbroken, restart) = ledger.outcomes.values(), evidence(ledger, ranked)
    waiting = [place for place in range(unbroken, len(ledger.order)) if ledger.readers_needed(ranked[place])]
    progress = Progress(
        records=len(outcomes),
        included=sum(mark.decision != "exclude" for mark in outcomes),
        skipped=len(ledger.order) - len(outcomes),
        before_restart=restart,
        maybe=sum(mark.decision == "maybe" for mark in outcomes),
        rounds=ledger.rounds,
        late=len(ledger.late),
        late_unread=(ahead := sum(bool(ledger.readers_needed(id)) for id in ledger.late)),
        unbroken=unbroken,
        unfinished=len(waiting),
        held_up_by=[Waiting(p + 1, ranked[p], titles[p], _read_by(ledger, ranked[p])) for p in waiting[:MOST_NAMED]],
    )
    # Among several people some are always behind. For one person, a gap is a slip that is quickly mended.
    if not unbroken or (waiting and len(ledger.team.names) < 2):
        return progress, None
    # While late records are unread, the earlier reading says nothing. It counts again once they have been read.
    p = hypergeometric.p_value(decisions, len(ranked), recall, len(decisions) if ahead else start)
    with_late = np.append(np.zeros(ahead, bool), decisions)
    more = ahead + hypergeometric.further_exclusions_needed(with_late, len(ranked), recall, confidence, start + ahead)
    more *= bool(p)  # too few records are left to miss the target
    threshold = hypergeometric.threshold(int(decisions.sum()), recall, confidence)
    return progress, Stopping(p=p, threshold=threshold, may_stop=not more, further_exclusions=more)


def _read_by(ledger: Ledger, id: str) -> list[str]:
    return [mark.screener for mark in marks.votes(ledger.marks.get(id, ()))]
