"""A new review from five known papers, beside ASReview's active learning on the same records and batches."""

import one_thread  # noqa: F401  # isort: skip

import numpy as np
import pandas as pd
from common import rival, screening_splits, show, with_error
from reading import judge, read_through, summed_up

from corpuscope.screening.ranking import measures
from corpuscope.screening.ranking.rank import Screen

KNOWN, SEARCH, BATCH = 5, 1000, 25


def start(records: pd.DataFrame, random: np.random.Generator) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The known papers, and a search in random order."""
    known = records[records.included].sample(KNOWN, random_state=random)
    search = records.drop(index=known.index).sample(frac=1, random_state=random).head(SEARCH)
    return known.assign(role="history"), search.assign(role="candidate")


def main() -> None:
    random = np.random.default_rng(0)
    cases = [(file, *start(records, random)) for file, split, records in screening_splits() if split != "split_3"]
    calls = [(file, known.index.tolist(), search.index.tolist(), BATCH) for file, known, search in cases]
    runs, judged = [], []
    for (file, known, search), order in zip(cases, rival("asreview_reading", calls), strict=True):
        ours = read_through(Screen.of(pd.concat([known, search])), BATCH)
        theirs = np.pad(search.included.to_numpy()[order], (0, len(search) - len(order)))
        runs.append((file.stem, measures.wss(ours), measures.wss(theirs)))
        judged.append(judge(ours, 2 * BATCH))
    means = pd.DataFrame(runs, columns=["collection", "corpuscope", "ASReview"]).groupby("collection").mean()
    means["lead"] = means.corpuscope - means.ASReview
    show("WSS@95 from five papers", means)
    print(means.apply(with_error).to_string())
    show("Stopping", summed_up({"new review": pd.DataFrame(judged)}))


if __name__ == "__main__":
    main()
