"""The loops of one training step. Each function here emits code; none computes when called."""

from collections.abc import Callable
from itertools import product
from math import gcd

import numpy as np

from corpuscope.models.trainer.design import BETA_1, BETA_2, EPSILON
from corpuscope.models.trainer.jit import FLOAT, LANES, VECTOR, Function, Value
from corpuscope.models.trainer.layer import TILE_ROWS, Layer

# The moments of dead units decay toward denormal floats, which some CPUs handle a hundred times slower.
TINY = 1e-30


def gather(f: Function, vectors: np.ndarray, rows: np.ndarray, layer: Layer, count: Value) -> None:
    """Copy the batch's rows of `vectors` into the layer's inputs."""
    in_vectors = layer.fan_in - layer.fan_in % LANES
    with f.loop(count) as row:
        source, target = f.load(rows, row) * layer.fan_in, row * layer.inputs.shape[1]
        if in_vectors:
            with f.loop(in_vectors, LANES) as column:
                f.store(layer.inputs, target + column, f.load(vectors, source + column, VECTOR))
        for last in range(in_vectors, layer.fan_in):
            f.store(layer.inputs, target + last, f.load(vectors, source + last))


def _panels(f: Function, layer: Layer, most: int) -> int:
    """How many vectors wide a tile is. More sums at a time hide each one's delay, if the registers hold them all."""
    return gcd(layer.width // LANES, most if f.has_wide_registers else 1)


def _tile(
    f: Function,
    terms: Value | int,
    left: Callable[[int, Value], Value],
    right: Callable[[int, Value], Value],
    wide: int,
) -> dict[tuple[int, int], Value]:
    """TILE_ROWS by `wide` vectors of a matrix product: at (i, j), the sum over k of left(i, k) * right(j, k)."""
    columns = range(0, wide * LANES, LANES)
    cells = list(product(range(TILE_ROWS), columns))
    sums = [f.constant(0.0)] * len(cells)
    with f.loop(terms, carried=sums) as k:
        lefts = [f.broadcast(left(i, k)) for i in range(TILE_ROWS)]
        rights = {j: right(j, k) for j in columns}
        sums[:] = [f.math("fma", lefts[i], rights[j], total) for (i, j), total in zip(cells, sums, strict=True)]
    return dict(zip(cells, sums, strict=True))


def forward(f: Function, layer: Layer, outputs: np.ndarray, count: Value, *, relu: bool) -> None:
    stride, wide = layer.inputs.shape[1], _panels(f, layer, most=4)
    with f.loop(layer.width, wide * LANES) as column, f.loop(count, TILE_ROWS) as row:
        sums = _tile(
            f,
            layer.fan_in + 1,
            lambda i, k: f.load(layer.inputs, (row + i) * stride + k),
            lambda j, k: f.load(layer.weights, (column + j) * layer.depth + k * LANES, VECTOR),
            wide,
        )
        for (i, j), total in sums.items():
            value = (total > 0.0).choose(total, 0.0) if relu else total
            f.store(outputs, (row + i) * outputs.shape[1] + column + j, value)


def loss_gradient(
    f: Function, layer: Layer, logits: np.ndarray, labels: np.ndarray, rows: np.ndarray, count: Value
) -> None:
    """The gradient of mean cross-entropy at the logits: (softmax - one-hot) / count."""
    with f.loop(count) as row:
        source, target = row * logits.shape[1], row * layer.gradient.shape[1]
        largest, total = [f.load(logits, source)], [f.constant(0.0, FLOAT)]
        with f.loop(layer.fan_out, carried=largest) as label:
            logit = f.load(logits, source + label)
            largest[0] = (logit > largest[0]).choose(logit, largest[0])
        with f.loop(layer.fan_out, carried=total) as label:
            odds = f.exp(f.load(logits, source + label) - largest[0])
            f.store(layer.gradient, target + label, odds)
            total[0] = total[0] + odds
        truth = f.to_float(f.load(labels, f.load(rows, row)))
        with f.loop(layer.fan_out) as label:
            share = f.load(layer.gradient, target + label) / total[0]
            share = (share > TINY).choose(share, 0.0)
            error = (f.math("fabs", f.to_float(label) - truth) > 0.0).choose(share, share - 1.0)
            f.store(layer.gradient, target + label, error / f.to_float(count))


def sigmoid_gradient(
    f: Function, layer: Layer, logits: np.ndarray, targets: np.ndarray, rows: np.ndarray, count: Value
) -> None:
    """The same for independent labels, with the mean taken over labels too: (sigmoid - target) / cells."""
    one, cells = f.constant(1.0, FLOAT), f.to_float(count * layer.fan_out)
    with f.loop(count) as row, f.loop(layer.fan_out) as label:
        share = one / (f.exp(f.load(logits, row * logits.shape[1] + label) * -1.0) + 1.0)
        truth = f.to_float(f.load(targets, f.load(rows, row) * layer.fan_out + label))
        error = (share > TINY).choose(share, 0.0) - truth
        f.store(layer.gradient, row * layer.gradient.shape[1] + label, error / cells)


def backward(f: Function, upper: Layer, lower: Layer, transposed: np.ndarray, count: Value) -> None:
    """Carry the gradient down through `upper`'s weights and the ReLU. `transposed` is scratch space."""
    with f.loop(upper.width, LANES) as panel, f.loop(upper.fan_in) as unit:
        for lane in range(min(LANES, upper.fan_out)):
            weight = f.load(upper.weights, panel * upper.depth + unit * LANES + lane)
            f.store(transposed, (panel + lane) * transposed.shape[1] + unit, weight)
    with f.loop(lower.width, LANES) as column, f.loop(count, TILE_ROWS) as row:
        sums = _tile(
            f,
            upper.fan_out,
            lambda i, k: f.load(upper.gradient, (row + i) * upper.gradient.shape[1] + k),
            lambda _, k: f.load(transposed, k * transposed.shape[1] + column, VECTOR),
            wide=1,
        )
        for (i, _), total in sums.items():
            active = f.load(upper.inputs, (row + i) * upper.inputs.shape[1] + column, VECTOR) > 0.0
            f.store(lower.gradient, (row + i) * lower.gradient.shape[1] + column, active.choose(total, 0.0))


def update(f: Function, layer: Layer, count: Value, rate: Value) -> None:
    """Adam, applied to each tile of the weight gradient while it is still in registers."""
    rates, wide = f.broadcast(rate), _panels(f, layer, most=2)  # more would only take longer to compile
    with f.loop(layer.width, wide * LANES) as column, f.loop(layer.depth, TILE_ROWS) as unit:
        gradients = _tile(
            f,
            count,
            lambda i, row: f.load(layer.inputs, row * layer.inputs.shape[1] + unit + i),
            lambda j, row: f.load(layer.gradient, row * layer.gradient.shape[1] + column + j, VECTOR),
            wide,
        )
        for (i, j), gradient in gradients.items():
            at = (column + j) * layer.depth + (unit + i) * LANES
            mean = _moving_average(f, layer.mean, at, gradient, BETA_1)
            square = _moving_average(f, layer.square, at, gradient * gradient, BETA_2)
            change = mean * rates / (f.math("sqrt", square) + EPSILON)
            f.store(layer.weights, at, f.load(layer.weights, at, VECTOR) - change)


def _moving_average(f: Function, moments: np.ndarray, at: Value, sample: Value, beta: float) -> Value:
    old = f.load(moments, at, VECTOR)
    new = f.math("fma", sample - old, f.constant(1 - beta), old)
    f.store(moments, at, (f.math("fabs", new) > TINY).choose(new, 0.0))
    return new
