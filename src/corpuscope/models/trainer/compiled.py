"""The default trainer: Keras's arithmetic, compiled for one shape of network."""

import numpy as np

from corpuscope.models.config import NetworkSettings
from corpuscope.models.trainer import kernels
from corpuscope.models.trainer.design import BETA_1, BETA_2, LEARNING_RATE, Fitted, Task, Weights
from corpuscope.models.trainer.jit import FLOAT, INT, LANES, Program
from corpuscope.models.trainer.layer import Layer, aligned_zeros

# Keras rounds the betas to float32 before it raises them to the step number.
_BETA_1, _BETA_2 = float(np.float32(BETA_1)), float(np.float32(BETA_2))


class Network:
    def __init__(self, task: Task, batch_size: int, cpu: tuple[str, str] | None = None) -> None:
        start = task.start
        if task.vectors.shape[1] != len(start.hidden_kernel) or len(task.labels) != len(task.vectors):
            raise ValueError("vectors, labels and weights do not fit together")
        if task.multi_label and task.labels.shape[1] != len(start.output_bias):
            raise ValueError("labels and weights do not fit together")
        if len(start.hidden_bias) % LANES:
            raise ValueError(f"the number of hidden units must be a multiple of {LANES}")
        self.batch_size, self.steps, self.multi_label = batch_size, 0, task.multi_label
        self.vectors = np.ascontiguousarray(task.vectors, dtype=np.float32)
        self.labels = np.ascontiguousarray(task.labels, dtype=np.int64)
        self.rows = np.zeros(batch_size, np.int64)
        self.hidden = Layer(start.hidden_kernel, start.hidden_bias, batch_size)
        self.output = Layer(start.output_kernel, start.output_bias, batch_size)
        self.logits = aligned_zeros(len(self.output.inputs), self.output.width)
        self.transposed = aligned_zeros(self.output.width, self.hidden.width + LANES)
        self.program = self._program(cpu)
        self.code = self.program.compile()

    def _program(self, cpu: tuple[str, str] | None) -> Program:
        program = Program(cpu)
        with program.define("forward", INT) as f:
            (count,) = f.arguments
            kernels.gather(f, self.vectors, self.rows, self.hidden, count)
            kernels.forward(f, self.hidden, self.output.inputs, count, relu=True)
            kernels.forward(f, self.output, self.logits, count, relu=False)
        with program.define("learn", INT, FLOAT) as f:
            count, rate = f.arguments
            gradient = kernels.sigmoid_gradient if self.multi_label else kernels.loss_gradient
            gradient(f, self.output, self.logits, self.labels, self.rows, count)
            kernels.backward(f, self.output, self.hidden, self.transposed, count)
            kernels.update(f, self.output, count, rate)
            kernels.update(f, self.hidden, count, rate)
        return program

    def _batches(self, rows: np.ndarray) -> list[np.ndarray]:
        # The compiled code checks no bounds.
        if len(rows) and not 0 <= rows.min() <= rows.max() < len(self.vectors):
            raise IndexError("row number outside the vectors")
        return [rows[start : start + self.batch_size] for start in range(0, len(rows), self.batch_size)]

    def _forward(self, batch: np.ndarray) -> None:
        self.rows[: len(batch)] = batch
        self.code["forward"](len(batch))

    def train_epoch(self, rows: np.ndarray) -> None:
        for batch in self._batches(rows):
            self.steps += 1
            self._forward(batch)
            rate = LEARNING_RATE * (1 - _BETA_2**self.steps) ** 0.5 / (1 - _BETA_1**self.steps)
            self.code["learn"](len(batch), rate)

    def logits_of(self, rows: np.ndarray) -> np.ndarray:
        logits = [np.empty((0, self.output.fan_out), np.float32)]
        for batch in self._batches(rows):
            self._forward(batch)
            logits.append(self.logits[: len(batch), : self.output.fan_out].copy())
        return np.concatenate(logits)

    def predict(self, rows: np.ndarray) -> np.ndarray:
        return self.logits_of(rows).argmax(axis=1)

    def merit(self, rows: np.ndarray) -> float:
        """How many rows are right. With several labels a row, saying no to all is nearly right, so minus the loss."""
        if not self.multi_label:
            return int((self.predict(rows) == self.labels[rows]).sum())
        logits = self.logits_of(rows).astype(np.float64)
        return float((logits * self.labels[rows] - np.logaddexp(0, logits)).sum())

    def weights(self) -> Weights:
        return Weights(*self.hidden.kernel_and_bias(), *self.output.kernel_and_bias())


def train(task: Task, settings: NetworkSettings) -> Fitted:
    network = Network(task, settings.batch_size)
    layers = (network.hidden, network.output)
    most_merit, best_epoch, best = -np.inf, 0, []
    for epoch, rows in enumerate(task.epochs(), start=1):
        network.train_epoch(rows)
        merit = network.merit(task.validation)
        if merit > most_merit or not len(task.validation):
            most_merit, best_epoch, best = merit, epoch, [layer.weights.copy() for layer in layers]
        if epoch == settings.max_epochs or epoch - best_epoch >= settings.patience:
            break
    for layer, weights in zip(layers, best, strict=True):
        layer.weights[:] = weights
    return Fitted(network.weights(), network.predict(task.test), epoch)
