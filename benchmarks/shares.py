"""Intervals for class shares from 200 checked rows, and the check for unlike texts."""

import one_thread  # noqa: F401  # isort: skip

import numpy as np
import pandas as pd
from common import load_corpus, rival, show

from corpuscope.audit.framework.fitting import run_draw
from corpuscope.audit.framework.trial import Draw
from corpuscope.audit.prediction.shares import corrected_shares, slopes
from corpuscope.models import novelty
from corpuscope.models.classifier import Classifier

SAMPLES, CHECKED = 1000, 200


def held_out(name: str) -> tuple[np.ndarray, np.ndarray]:
    """The true classes, and `context`'s probabilities from models that have not seen the row's document."""
    table, corpus = load_corpus(name)
    probabilities = np.empty((len(table), corpus.classes))
    for train, test in corpus.splitter.split():
        drawn = Draw(0, train, corpus.labels[train], test)
        probabilities[test] = run_draw(
            corpus, drawn, Classifier(model="context"), np.random.default_rng(0)
        ).probabilities
    return np.eye(corpus.classes)[corpus.labels], probabilities


def coverage(name: str) -> dict[str, float]:
    (truth, said), random = held_out(name), np.random.default_rng(0)
    actual, samples = truth.mean(axis=0), [random.choice(len(truth), CHECKED, replace=False) for _ in range(SAMPLES)]
    found = {
        "ours": [corrected_shares(truth[s], said[s], said, slopes(truth[s], said[s]))[1:] for s in samples],
        "Wilson": [corrected_shares(truth[s], said[s], np.zeros((10**5, 1)), 0 * actual)[1:] for s in samples],
        "ppi-python": rival("ppi_intervals", [(truth.tolist(), said.tolist(), np.array(samples).tolist())])[0],
    }
    row = {"error of the raw count": np.abs(np.bincount(said.argmax(axis=1)) / len(said) - actual).max()}
    for method, intervals in found.items():
        low, high = np.moveaxis(np.array(intervals), 1, 0)[..., actual >= 0.02]
        held = (low <= actual[actual >= 0.02]) & (actual[actual >= 0.02] <= high)
        row |= {f"{method}, least coverage": held.mean(axis=0).min(), f"{method}, mean width": (high - low).mean()}
    return row


def withheld() -> pd.Series:
    """A model of four fifths of a data set, on the other fifth and on the other data sets."""
    tables, times = {name: load_corpus(name)[0] for name in ("bva", "isc", "marro_uk", "csabstruct")}, {}
    for name, table in tables.items():
        for seed in range(10):
            documents = np.random.default_rng(seed).permutation(table.group.unique())
            is_new = table.group.isin(documents[::5])
            learned = novelty.learn(table.text[~is_new].tolist(), table.group[~is_new].to_numpy())
            for other, new in (tables | {name: table[is_new]}).items():
                seen = novelty.by_document(learned, new.text.tolist(), pd.factorize(new.group)[0])
                times[name, other] = times.get((name, other), 0) + bool(novelty.how_unlike(learned, [seen]))
    return pd.Series(times).unstack()


if __name__ == "__main__":
    show("Of ten times, how often the score is withheld; rows are what the model learned from", withheld())
    show("Intervals", pd.DataFrame({name: coverage(name) for name in ("bva", "isc", "csabstruct")}))
