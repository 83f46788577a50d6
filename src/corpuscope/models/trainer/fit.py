"""The one routine that fits and predicts."""

from importlib import import_module

import numpy as np

from corpuscope.models.config import NetworkSettings
from corpuscope.models.trainer.design import Fitted, Task, glorot_start

# Imported on use: TensorFlow takes longer to start than a compiled fit takes to finish.
TRAINERS = {"compiled": "corpuscope.models.trainer.compiled", "keras": "corpuscope.models.trainer.keras_reference"}


def make_task(
    vectors: np.ndarray,
    train: np.ndarray,
    train_labels: np.ndarray,
    test: np.ndarray,
    *,
    classes: int,
    settings: NetworkSettings,
    random: np.random.Generator,
    validation: np.ndarray | None = None,
) -> Task:
    """Draw the starting weights, and the validation rows unless some of `train` are given as such.

    Test labels never come in here.
    """
    start = glorot_start(vectors.shape[1], settings.hidden_units, classes, random)
    labels = np.full((len(vectors), *np.shape(train_labels)[1:]), -1)
    labels[train] = train_labels
    shuffled = random.permutation(train)
    held_out = min(round(settings.validation_share * len(train)), len(train) - 1)
    if validation is not None and 0 < len(validation) < len(train):
        shuffled, held_out = np.append(validation, np.setdiff1d(train, validation)), len(validation)
    return Task(vectors, labels, shuffled[held_out:], shuffled[:held_out], test, start, int(random.integers(2**63)))


def fit(task: Task, settings: NetworkSettings) -> Fitted:
    return import_module(TRAINERS[settings.trainer]).train(task, settings)
