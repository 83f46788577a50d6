"""Does the stopping test keep its promise for a team? Simulated screeners fill in the sheets that they are dealt.

The scores are invented, so that the ranking can be made good or useless. Each screener says maybe to a tenth of
the inclusions and to 1% of the others, and misses 5% of the inclusions. Recall is of the records that the team would
have passed on to full text had it read them all.
"""

import one_thread  # noqa: F401  # isort: skip

from dataclasses import replace

import numpy as np
import pandas as pd
from common import show

from corpuscope.screening.ledger.ledger import Ledger
from corpuscope.screening.ledger.marks import Mark, Team
from corpuscope.screening.ledger.team import shares
from corpuscope.screening.stopping import hypergeometric
from corpuscope.screening.stopping.progress import evidence

RECALL = CONFIDENCE = 0.95
RECORDS, PREVALENCE, RUNS = 600, 0.15, 100
RANKINGS = {"good": 2.0, "random": 0.0}  # how far inclusions score above the rest, in deviations
# Screeners for each record, records that each reads in a round, and whether the test is run the naive way.
TEAMS = {
    "one screener": (1, [40], False),
    "one screener, in small rounds": (1, [10], False),
    "two, the same records": (2, [40, 40], False),
    "two, the same records, one faster": (2, [80, 30], False),
    "two shares": (1, [20, 20], False),
    "two shares, one faster": (1, [60, 4], False),
    "control: the same, with every decision as evidence": (1, [60, 4], True),
}


def simulate(seed: int, lead: float, per_record: int, paces: list[int], naive: bool) -> tuple[float, float]:
    """The recall and the share of records that anyone read."""
    random = np.random.default_rng(seed)
    relevant = random.random(RECORDS) < PREVALENCE
    ranked = [str(row) for row in np.argsort(-(lead * relevant + random.normal(size=RECORDS)))]
    names = [f"screener {number}" for number in range(len(paces))]
    # Where one person reads each record, what counts is the answer of whoever gets it.
    luck = random.random((per_record, RECORDS))
    answers = np.where(relevant, np.where(luck < 0.05, "exclude", "include"), "exclude")
    answers = np.where(np.where(relevant, luck > 0.9, luck < 0.01), "maybe", answers)
    ledger = Ledger("", Team.of(names, per_record))
    fixed = shares(ledger, ranked)
    while True:
        dealt = fixed if naive else shares(ledger, ranked)
        for number, (name, pace) in enumerate(zip(names, paces, strict=True)):
            for id in [id for id in dealt[name] if not ledger.mark_of(id, name)][:pace]:
                ledger.marks.setdefault(id, []).append(Mark(str(answers[number % per_record, int(id)]), name))
        last = max(place for place, id in enumerate(ranked) if id in ledger.marks)
        ledger = replace(ledger, order=ranked[: last + 1])  # a ledger works out its decisions only once
        decisions = ledger.decisions
        drawn, start = (np.array(list(decisions.values())), 0) if naive else evidence(ledger, ranked)[:2]
        if hypergeometric.may_stop(drawn, RECORDS, RECALL, CONFIDENCE, start):
            return sum(decisions.values()) / (answers != "exclude").any(axis=0).sum(), len(decisions) / RECORDS


if __name__ == "__main__":
    rows = {}
    for team, settings in TEAMS.items():
        for ranking, lead in RANKINGS.items():
            recall, read = np.array([simulate(seed, lead, *settings) for seed in range(RUNS)]).T
            rows[team, ranking] = {"met": (recall >= RECALL).mean(), "lowest recall": recall.min(), "read": read.mean()}
    show(f"Stopping at 95% recall with 95% confidence, {RUNS} runs each", pd.DataFrame(rows).T)
