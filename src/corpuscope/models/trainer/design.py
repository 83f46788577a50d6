"""What every trainer shares: the settings, the starting weights and the order of the batches."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

# Keras's defaults for Adam.
LEARNING_RATE, BETA_1, BETA_2, EPSILON = 0.001, 0.9, 0.999, 1e-7


class Weights(NamedTuple):
    """In the order of Keras's `get_weights`."""

    hidden_kernel: np.ndarray  # (inputs, hidden)
    hidden_bias: np.ndarray
    output_kernel: np.ndarray  # (hidden, classes)
    output_bias: np.ndarray


@dataclass(frozen=True)
class Task:
    """One fit. Row numbers point into `vectors` and `labels`, so nothing large is copied."""

    vectors: np.ndarray  # (rows, inputs) float32
    labels: np.ndarray  # (rows,) class numbers, or (rows, classes) of 0 and 1; read at `train` and `validation` only
    train: np.ndarray
    validation: np.ndarray
    test: np.ndarray
    start: Weights
    order_seed: int

    @property
    def multi_label(self) -> bool:
        return self.labels.ndim == 2

    def epochs(self) -> Iterator[np.ndarray]:
        """The training rows of each epoch, in batch order."""
        random = np.random.default_rng(self.order_seed)
        while True:
            yield random.permutation(self.train)


class Fitted(NamedTuple):
    weights: Weights  # of the best epoch
    predicted: np.ndarray  # the likeliest class of each test row
    epochs: int


def glorot_start(inputs: int, hidden: int, classes: int, random: np.random.Generator) -> Weights:
    def kernel(fan_in: int, fan_out: int) -> np.ndarray:
        limit = np.sqrt(6 / (fan_in + fan_out))
        return random.uniform(-limit, limit, (fan_in, fan_out)).astype(np.float32)

    return Weights(
        kernel(inputs, hidden),
        np.zeros(hidden, np.float32),
        kernel(hidden, classes),
        np.zeros(classes, np.float32),
    )
