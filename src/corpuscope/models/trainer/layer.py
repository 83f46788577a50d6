"""A dense layer's memory, laid out for the compiled loops."""

import numpy as np

from corpuscope.models.trainer.jit import LANES

TILE_ROWS = 4


def round_up(count: int, multiple: int) -> int:
    return -(-count // multiple) * multiple


def aligned_zeros(*shape: int) -> np.ndarray:
    """Float32 zeros that start on a cache line, so that no vector straddles two."""
    size = int(np.prod(shape))
    spare = np.zeros(size + LANES, np.float32)
    start = -spare.ctypes.data % (4 * LANES) // 4
    return spare[start : start + size].reshape(shape)


class Layer:
    """Weights, Adam's two moments, and one batch of inputs and output gradients.

    The bias is one more row of weights, met by a constant 1 in the inputs. Weights are kept in
    panels of LANES columns, which the loops read front to back. Padding is zero and stays zero.
    """

    def __init__(self, kernel: np.ndarray, bias: np.ndarray, batch_size: int) -> None:
        self.fan_in, self.fan_out = kernel.shape
        self.depth, self.width = round_up(self.fan_in + 1, TILE_ROWS), round_up(self.fan_out, LANES)
        padded = np.zeros((self.depth, self.width), np.float32)
        padded[: self.fan_in + 1, : self.fan_out] = np.vstack([kernel, bias])
        self.weights, self.mean, self.square = (aligned_zeros(self.width // LANES, self.depth, LANES) for _ in range(3))
        self.weights[:] = padded.reshape(self.depth, -1, LANES).swapaxes(0, 1)

        # Rows are one vector longer than needed: a power of two would map them all to one cache set.
        rows = round_up(batch_size, TILE_ROWS)
        self.inputs = aligned_zeros(rows, round_up(self.fan_in, LANES) + LANES)
        self.inputs[:, self.fan_in] = 1
        self.gradient = aligned_zeros(rows, self.width + LANES)

    def kernel_and_bias(self) -> tuple[np.ndarray, np.ndarray]:
        matrix = self.weights.swapaxes(0, 1).reshape(self.depth, self.width)[:, : self.fan_out].copy()
        return matrix[: self.fan_in], matrix[self.fan_in]
