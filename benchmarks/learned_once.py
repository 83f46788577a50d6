"""WSS@95 of reading with a history that is learned once, beside learning it again with each twentieth of the list."""

import one_thread  # noqa: F401  # isort: skip

import numpy as np
import pandas as pd
from common import screening_splits, show, with_error

from corpuscope.screening.ranking import measures
from corpuscope.screening.ranking.rank import Screen, rank_candidates
from corpuscope.screening.ranking.rankers.base import Ranker
from corpuscope.screening.ranking.validation import Validation

ROUNDS = 20


def read_through(screen: Screen, ranker: Ranker, validation: Validation) -> float:
    read, size = np.empty(0, int), len(screen.candidates)
    for done in range(1, ROUNDS + 1):
        decided = dict(zip(read, screen.included(read), strict=True))
        read = rank_candidates(screen, ranker, validation, decided).row.to_numpy()[: done * size // ROUNDS]
    return measures.wss(screen.included(read))


def compared(records: pd.DataFrame) -> dict[str, float]:
    screen = Screen.of(records)
    ranker, past = screen.ranker("ensemble", 80), screen.history
    if not (validation := screen.validate(ranker, 0)):
        return {}
    once = ranker.settled(past, screen.included(past), screen.candidates)
    scores = {name: read_through(screen, own, validation) for name, own in (("again", ranker), ("once", once))}
    return {"past": len(past), "included": screen.included(past).sum(), "new": len(screen.candidates)} | scores


def main() -> None:
    rows = []
    for file, _, records in screening_splits():
        # Turned round, the history is the shorter part, and the decisions have the most to add to it.
        turned = records.assign(role=records.role.map({"history": "candidate", "candidate": "history"}))
        for case, own in (("as split", records), ("turned round", turned)):
            rows.append({"case": case, "collection": file.stem} | compared(own))
    for case, own in pd.DataFrame(rows).dropna().groupby("case"):
        means = own.groupby("collection").mean(numeric_only=True)
        show(f"{case}: once less again is {with_error(means.once - means.again)}", means)


if __name__ == "__main__":
    main()
