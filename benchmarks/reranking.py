"""CPU seconds for a new order of about 2,000 records, beside counting their words with scikit-learn."""

import one_thread  # noqa: F401  # isort: skip

from time import process_time

import pandas as pd
from common import screening_splits, show
from sklearn.feature_extraction.text import TfidfVectorizer

from corpuscope.screening.ranking.rank import Screen, rank_candidates


def main() -> None:
    screen = Screen.of(next(records for file, _, records in screening_splits() if file.stem == "cohen_betablockers"))
    times = [process_time()]
    TfidfVectorizer(ngram_range=(1, 2)).fit_transform(screen.records.title + " " + screen.records.abstract)
    times.append(process_time())
    ranker = screen.ranker("ensemble", 80)
    validation = screen.validate(ranker, 0)
    read = rank_candidates(screen, ranker, validation, {}).row[:300]
    times.append(process_time())
    rank_candidates(screen, ranker, validation, dict(zip(read, screen.included(read), strict=True)))
    times.append(process_time())
    seconds = pd.Series(times, ["", "TF-IDF", "first order", "new order"]).diff()[1:]
    show(f"{len(screen.records):,} records", pd.DataFrame({"seconds": seconds, "ratio": seconds / seconds["TF-IDF"]}))


if __name__ == "__main__":
    main()
