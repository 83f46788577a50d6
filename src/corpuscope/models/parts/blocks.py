"""Working through many rows a block at a time, so that memory does not grow with the largest matrix."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

MAX_ROWS = 160_000  # that are held at once, and that one linear fit learns from


@dataclass(frozen=True)
class OnDemand:
    """A matrix whose rows are made when an array of row numbers asks for them."""

    shape: tuple[int, ...]
    make: Callable[[np.ndarray], Any]

    def __getitem__(self, rows: np.ndarray) -> Any:
        return self.make(rows)


def in_blocks(rows: np.ndarray) -> Iterator[np.ndarray]:
    """At least one block, if only an empty one."""
    return (rows[start : start + MAX_ROWS] for start in range(0, max(len(rows), 1), MAX_ROWS))
