"""The user's own classifier of raw texts, in scikit-learn's style. It lives only as long as its job."""

import random as global_random
import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from corpuscope.core.errors import EstimatorError, quoted
from corpuscope.models.base import Fit, Rows, Training
from corpuscope.models.config import Estimator

NO_PROBABILITIES = "The estimator in {} has no `predict_proba`, so each of its answers counts as certain."


@contextmanager
def _as_the_users(settings: Estimator) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        if isinstance(error, MemoryError | EstimatorError):
            raise
        frames = [
            frame
            for frame in traceback.extract_tb(error.__traceback__)
            if frame.filename != __file__ and "runpy" not in frame.filename
        ]
        said = "".join(traceback.format_exception_only(error)).strip()
        trace = "".join(traceback.format_list([frame for frame in frames if "contextlib" not in frame.filename]))
        raise EstimatorError(
            f"{settings.file.name}: your estimator raised {said.splitlines()[-1]}\n{trace}{said}"
        ) from None


def fit(rows: Rows, training: Training, settings: Estimator, random: np.random.Generator) -> Fit:
    seed = int(random.integers(2**31))  # for an estimator that sets none of its own
    np.random.seed(seed)
    global_random.seed(seed)
    sys.path.insert(0, str(settings.file.parent))
    labels = (
        training.labels.astype(int) if training.multi_label else np.array(training.names, dtype=object)[training.labels]
    )
    with _as_the_users(settings):
        if not callable(make := runpy.run_path(str(settings.file)).get(settings.function)):
            raise EstimatorError(
                f"{settings.file.name} defines no function {quoted(settings.function)}. Correct the name."
            )
        estimator = make()
        if not training.multi_label and len(set(labels)) == 1:  # at the very start of a size curve
            estimator = _Always(labels[0])
        estimator.fit([rows.texts[row] for row in training.rows.tolist()], labels)
    kept: dict[str, Any] = {"estimator": estimator, "settings": settings, "training": training}
    note = NO_PROBABILITIES.format(settings.file.name) * (not hasattr(estimator, "predict_proba"))
    return Fit(kept | ({"thresholds": np.full(training.classes, 0.5)} if training.multi_label else {}), note=note)


def predict(parameters: dict[str, Any], rows: Rows, which: np.ndarray) -> np.ndarray:
    estimator, settings, training = parameters["estimator"], parameters["settings"], parameters["training"]
    texts, column = [rows.texts[row] for row in which.tolist()], {name: n for n, name in enumerate(training.names)}

    def checked(method: str, shape: tuple[int, ...]) -> np.ndarray:
        if (given := np.asarray(getattr(estimator, method)(texts))).shape != shape:
            raise EstimatorError(
                f"{settings.file.name}: `{method}` gave the shape {given.shape} for {len(texts)} texts, not {shape}."
            )
        return given

    with _as_the_users(settings):
        if training.multi_label:
            return checked("predict", (len(texts), training.classes)).astype(float)
        said = checked("predict", (len(texts),)).tolist()
        if strangers := [answer for answer in said if answer not in column]:
            raise EstimatorError(
                f"{settings.file.name}: `predict` gave {quoted(strangers[0])}, which is none of the "
                "labels that it learned."
            )
        chosen, every, found = (
            [column[answer] for answer in said],
            np.arange(len(texts)),
            np.zeros((len(texts), training.classes)),
        )
        if not hasattr(estimator, "predict_proba"):
            found[every, chosen] = 1
            return found
        known = list(getattr(estimator, "classes_", sorted({training.names[label] for label in training.labels})))
        found[:, [column[name] for name in known]] = checked("predict_proba", (len(texts), len(known)))
    found[every, chosen] = found.max(axis=1) + 1e-6  # its own answer counts, also where its probabilities say otherwise
    return found


class _Always:
    def __init__(self, label: str) -> None:
        self.label = label

    def fit(self, texts: list[str], labels: np.ndarray) -> None:
        """There is nothing to learn."""

    def predict(self, texts: list[str]) -> list[str]:
        return [self.label] * len(texts)
