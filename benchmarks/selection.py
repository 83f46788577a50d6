"""Choosing what to annotate by uncertainty, against choosing at random.

Each run starts from five documents and spends one budget of sentences. It is scored with the paper's
network, which is not the model that does the choosing.
"""

import one_thread  # noqa: F401  # isort: skip

import numpy as np
import pandas as pd
from common import load_corpus, show

from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.stats import metrics
from corpuscope.audit.studies.annotate.analysis import predict_pool, uncertainty
from corpuscope.models.config import NetworkSettings
from corpuscope.models.trainer.fit import fit, make_task

START_DOCUMENTS, ROUNDS, SENTENCES_PER_ROUND, REPEATS = 5, 3, 400, 4


def choose(
    corpus: Corpus, known: np.ndarray, pool: np.ndarray, unit: str, strategy: str, random: np.random.Generator
) -> np.ndarray:
    """One round's sentences. The last document is cut at the budget, so long documents gain nothing."""
    value = random.random(len(pool))
    if strategy == "uncertainty":
        value = uncertainty(
            predict_pool(corpus.vectors[known], corpus.labels[known], corpus.vectors[pool], corpus.classes)
        )
    if unit == "documents":
        value = (
            pd.Series(value).groupby(corpus.groups[pool]).transform("mean" if strategy == "uncertainty" else "first")
        )
    return pool[np.argsort(-np.asarray(value), kind="stable")[:SENTENCES_PER_ROUND]]


def simulate(corpus: Corpus, fold: int, repeat: int, unit: str, strategy: str) -> float:
    random = np.random.default_rng([fold, repeat])
    train, test = corpus.splitter.nth(fold)
    start = random.permutation(np.unique(corpus.groups[train]))[:START_DOCUMENTS]
    known, scores = train[np.isin(corpus.groups[train], start)], []
    for _ in range(ROUNDS):
        known = np.union1d(known, choose(corpus, known, np.setdiff1d(train, known), unit, strategy, random))
        options = {"classes": corpus.classes, "settings": NetworkSettings(), "random": np.random.default_rng(repeat)}
        predicted = fit(
            make_task(corpus.vectors, known, corpus.labels[known], test, **options), NetworkSettings()
        ).predicted
        scores.append(metrics.weighted_f1(metrics.tally(corpus.labels[test], predicted, corpus.classes)))
    return np.mean(scores)


def main() -> None:
    rows = {}
    for name in ("bva", "isc"):
        _, corpus = load_corpus(name)
        runs = [(fold, repeat) for fold in range(corpus.splitter.get_n_splits()) for repeat in range(REPEATS)]
        for unit in ("sentences", "documents"):
            blind, chosen = (
                pd.Series([simulate(corpus, *run, unit, strategy) for run in runs])
                for strategy in ("random", "uncertainty")
            )
            gain = chosen - blind
            rows[name, unit] = {
                "random": blind.mean(),
                "uncertainty": chosen.mean(),
                "gain": gain.mean(),
                "se": gain.sem(),
            }
    show("Weighted F1, mean over rounds", pd.DataFrame(rows).T)


if __name__ == "__main__":
    main()
