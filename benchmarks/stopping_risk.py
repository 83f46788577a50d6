"""How often the stopping test stops short of its target, when it is asked after every decision."""

import one_thread  # noqa: F401  # isort: skip

from math import ceil

import numpy as np
import pandas as pd
from common import show

from corpuscope.screening.stopping import hypergeometric
from corpuscope.screening.stopping.late import are_read_first

RUNS, CONFIDENCE = 2000, 0.95
# Records, inclusions, and the share of those that rank at chance. The others rank well.
CASES = [(600, 61, 1), (2000, 201, 1), (5000, 401, 1), (2000, 101, 0.1), (5000, 401, 0.1)]
LEAD = 3  # of an inclusion that ranks well, in deviations of the scores
# Records, inclusions, recall and confidence, in random order. Long lists are the worst, and so is a number of
# inclusions at which one more miss would be allowed.
OTHER_TARGETS = [
    (15000, 20, 0.95, 0.95),
    (15000, 40, 0.95, 0.95),
    (15000, 100, 0.95, 0.95),
    (15000, 200, 0.95, 0.95),
    (15000, 1000, 0.95, 0.95),
    (15000, 300, 0.99, 0.95),
    (15000, 100, 0.8, 0.95),
    (15000, 100, 0.55, 0.95),
    (15000, 100, 0.95, 0.99),
    (15000, 100, 0.95, 0.8),
]


def reading(records: int, inclusions: int, at_chance: float, random: np.random.Generator) -> np.ndarray:
    scores = random.normal(size=records)
    scores[round(at_chance * inclusions) : inclusions] += LEAD
    return np.argsort(-scores) < inclusions


def stops_short(ranked: np.ndarray, missed: np.ndarray, recall: float, confidence: float) -> bool:
    """`missed` gives the test's hypothesis for each number found that is short of the target.

    p falls with every exclusion, so if any look passes, the last before an inclusion does. Of those, the test is
    asked wherever some tail lies 1.3 deviations below its mean, which any p under 0.1 needs.
    """
    places = np.flatnonzero(ranked)[: len(missed)]
    unread, starts = (len(ranked) - places)[:, None], np.append(0, places[:-1] + 1)
    found = np.arange(len(places))
    inside, lengths = (np.subtract.outer(*pair, dtype=np.float32) for pair in ((found, found), (places, starts)))
    pool, wanted = (len(ranked) - starts).astype(np.float32), inside + missed[:, None].astype(np.float32)
    mean = lengths * wanted / pool
    variance = mean * (1 - wanted / pool) * unread.astype(np.float32) / np.maximum(pool - 1, 1)
    low = (inside >= 0) & (mean > inside) & ((mean - inside) ** 2 > 1.3**2 * variance)
    looks = places[low.any(axis=1)][::-1]
    return any(hypergeometric.may_stop(ranked[:read], len(ranked), recall, confidence) for read in looks)


def share_met(records: int, inclusions: int, at_chance: float, recall: float, confidence: float) -> float:
    random = np.random.default_rng([records, inclusions])
    short = [found for found in range(inclusions) if 100 * found < round(100 * recall) * inclusions]
    missed = np.array([hypergeometric.fewest_missed(found, recall) for found in short])
    runs = (reading(records, inclusions, at_chance, random) for _ in range(RUNS))
    return 1 - np.mean([stops_short(ranked, missed, recall, confidence) for ranked in runs])


def met_with_late_records(late: int, late_inclusions: int, read: int) -> float:
    """They join a list of 1,000 in random order, with 101 inclusions, when `read` of those have been read."""
    random, short = np.random.default_rng([late, read]), 0
    for _ in range(RUNS):
        old, new = reading(1000, 101, 1, random), reading(late, late_inclusions, 1, random)
        if are_read_first(old[:read], 0, 1000 + late, late, 0.95, CONFIDENCE):
            ranked, start = np.append(new, old), late  # found, and never draws
        else:
            ranked, start = np.append(old[:read], random.permutation(np.append(new, old[read:]))), read
        looks = np.flatnonzero(ranked)[: ceil(0.95 * ranked.sum())]
        looks = looks[looks >= read + late * (start == late)]
        short += any(hypergeometric.may_stop(ranked[:look], len(ranked), 0.95, CONFIDENCE, start) for look in looks)
    return 1 - short / RUNS


if __name__ == "__main__":
    late = {
        case: met_with_late_records(*case)
        for case in ((5, 0, 300), (5, 2, 800), (50, 10, 900), (2000, 0, 300), (500, 50, 900))
    }
    show("Late records, their inclusions, and the records read before", pd.Series(late, name="met").to_frame())
    met = {case: {recall: share_met(*case, recall, CONFIDENCE) for recall in (0.9, 0.95, 0.99)} for case in CASES}
    show(f"Share of {RUNS} runs that met each target", pd.DataFrame(met).T)
    met = {case: share_met(*case[:2], 1, *case[2:]) for case in OTHER_TARGETS}
    show("Other lists and targets", pd.Series(met, name="met").to_frame())
