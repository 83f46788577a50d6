"""Sensitivity studies. Each is a pure function from a corpus and a trial to training rows, labels and test rows."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from corpuscope.audit.corpus import Corpus
from corpuscope.audit.studies import noise, size, split
from corpuscope.audit.trial import Split, Trial
from corpuscope.network.design import Settings
from corpuscope.network.fit import fit, make_task

STUDIES: dict[str, Callable[[Corpus, Trial, np.random.Generator], Split | None]] = {
    "size": size.by_documents,
    "size_sentences": size.by_sentences,
    "split": split.by_documents,
    "split_sentences": split.by_sentences,
    "noise_random": noise.at_random,
    "noise_consistent": noise.consistently,
    "noise_confusion": noise.by_confusion,
}


class Outcome(NamedTuple):
    split: Split
    predicted: np.ndarray
    epochs: int


def draw_split(corpus: Corpus, trial: Trial, seed: int) -> Split | None:
    # The folds of the split by sentence must share one shuffle.
    stream = 0 if trial.study == "split_sentences" else trial.fold
    return STUDIES[trial.study](corpus, trial, np.random.default_rng([seed, 1, stream]))


def run_trial(corpus: Corpus, trial: Trial, settings: Settings, seed: int) -> Outcome | None:
    """The network starts alike in every study, so that two points of a curve differ by their data alone."""
    drawn = draw_split(corpus, trial, seed)
    if drawn is None:
        return None
    random = np.random.default_rng([seed + trial.repeat, 2, trial.fold])
    task = make_task(corpus.vectors, *drawn[1:], classes=corpus.classes, settings=settings, random=random)
    fitted = fit(task, settings)
    return Outcome(drawn, fitted.predicted, fitted.epochs)
