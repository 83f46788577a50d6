"""Run one trial: draw its rows, fit a model to them, and predict the test rows."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.framework.study import DrawRows
from corpuscope.audit.framework.trial import Draw, Trial
from corpuscope.core.storage import store
from corpuscope.models.base import Fit, Parameters, Training
from corpuscope.models.classifier import Classifier


class Outcome(NamedTuple):
    drawn: Draw
    fit: Fit
    probabilities: np.ndarray  # (test rows, classes)
    predicted: np.ndarray


def run_trial(corpus: Corpus, trial: Trial, draw: DrawRows, model: Classifier, seed: int) -> Outcome | None:
    """None if the data has no such fold or step. The jobs are laid out before it is read."""
    drawn = draw(corpus, trial, seed) if trial.fold < corpus.splitter.get_n_splits() else None
    if drawn is None:
        return None
    # A model starts alike in every series, so that two points of a curve differ by their data alone.
    return run_draw(corpus, drawn, model, np.random.default_rng([seed + trial.repeat, 2, trial.fold]))


def run_draw(corpus: Corpus, drawn: Draw, model: Classifier, random: np.random.Generator) -> Outcome:
    validation = np.intersect1d(drawn.train, corpus.splitter.validation)
    training = Training(drawn.train, corpus.for_models(drawn.train_labels), corpus.classes, validation, corpus.names)
    fit = model.fit(corpus.rows, training, random)
    if not len(drawn.test):
        return Outcome(drawn, fit, np.empty((0, corpus.classes)), drawn.test)
    probabilities = model.predict(fit.parameters, corpus.rows, drawn.test)
    predicted = decide(probabilities, fit.parameters) if fit.winners is None else fit.winners[drawn.test]
    return Outcome(drawn, fit, probabilities, predicted)


def decide(probabilities: np.ndarray, parameters: Parameters) -> np.ndarray:
    return probabilities >= parameters["thresholds"] if "thresholds" in parameters else probabilities.argmax(axis=1)


def write_outcome(path: Path, outcome: Outcome | None, trial: Trial, seed: int, failure: str = "") -> None:
    """`scores.read_predictions` reads it back. A fit that failed has no rows, and says why."""
    facts: dict[str, object] = (
        {"x": 0, "fold": trial.fold, "seed": seed, "train_rows": 0, "epochs": 0, "note": failure} if failure else {}
    )
    rows, predicted, probabilities = np.empty(0), np.empty(0), np.empty((0, 1))
    if outcome:
        drawn, fit, probabilities, predicted = outcome
        facts = {"x": drawn.x, "fold": trial.fold, "seed": seed + trial.repeat, "train_rows": len(drawn.train)}
        facts, rows = facts | {"epochs": fit.epochs, "note": fit.note}, drawn.test
    columns = [store.integer_column(rows), store.label_column(predicted), store.vector_column(probabilities)]
    table = pa.Table.from_arrays(columns, names=["row", "predicted", "probabilities"])
    store.write_table(path, table, facts, use_dictionary=False, write_statistics=False)
