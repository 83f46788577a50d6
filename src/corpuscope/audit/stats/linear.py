"""Quick linear classifiers, for the advice that needs probabilities."""

import warnings
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning


def probabilities(model: Any, train: Any, labels: np.ndarray, test: Any, classes: int) -> np.ndarray:
    """(test rows, classes), with zeros for the classes that the training rows lack."""
    result, present = np.zeros((test.shape[0], classes)), np.unique(labels)
    if len(present) == 1:
        result[:, present] = 1
        return result
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # the iteration limit is a time budget
        warnings.filterwarnings("ignore", "The number of unique classes")
        result[:, present] = model.fit(train, labels).predict_proba(test)
    return result
