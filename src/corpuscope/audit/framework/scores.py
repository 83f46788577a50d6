"""The one table that holds every fit's scores."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.framework.trial import Trial
from corpuscope.audit.stats import metrics
from corpuscope.core.storage import store

KEYS = ["study", "x", "fold", "seed"]


class Prediction(NamedTuple):
    study: str
    x: float
    fold: int
    seed: int
    train_rows: int
    epochs: int
    rows: np.ndarray
    predicted: np.ndarray
    model: str = ""  # empty for the main one
    note: str = ""
    file: Path | None = None

    def probabilities(self) -> np.ndarray:
        """(rows, classes). They are read on demand, since few studies need them."""
        assert self.file
        return store.vectors(store.read_table(self.file, ["probabilities"])[0]["probabilities"])


def read_predictions(trials: Iterable[Trial], files: Iterable[Path]) -> list[Prediction]:
    """A trial that had nothing to do, such as a step past the end of a size curve, is left out."""
    predictions = []
    for trial, file in zip(trials, files, strict=True):
        table, facts = store.read_table(file, ["row", "predicted"])
        if facts:
            facts |= {"study": trial.study, "x": 0 if trial.same_as else facts["x"]}
            rows, predicted = store.integers(table["row"]), store.labels(table["predicted"])
            predictions.append(Prediction(**facts, rows=rows, predicted=predicted, model=trial.model, file=file))
    return predictions


def score_tables(
    predictions: Sequence[Prediction], labels: np.ndarray, about: CorpusFacts
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """One row for each fit, and one for each fit and class."""
    overall, by_class, classes = [], [], about.classes
    measures = {"weighted_f1": metrics.weighted_f1} | about.kind.measures
    for fit in predictions:
        hits, predicted, support = counts = metrics.tally(labels[fit.rows], fit.predicted, len(classes))
        overall.append((*fit[:4], *(float(each(counts)) for each in measures.values()), fit.train_rows, fit.epochs))
        columns = (
            metrics.ratio(hits, predicted),
            metrics.ratio(hits, support),
            metrics.class_f1(counts),
            support,
        )
        by_class += [(*fit[:4], *row) for row in zip(classes, *columns, strict=True)]
    by_fit = pd.DataFrame(overall, columns=[*KEYS, *measures, "train_rows", "epochs"])
    if about.scale:
        by_fit["mean_absolute_error"] = [about.distance(labels[fit.rows], fit.predicted) for fit in predictions]
    return by_fit, pd.DataFrame(by_class, columns=[*KEYS, "label", "precision", "recall", "f1", "support"])
