"""Words and word pairs, hashed into a fixed width. It learns nothing, so it cannot leak test rows."""

import re
import zlib
from collections import Counter
from itertools import pairwise
from math import log
from pathlib import Path

import numpy as np

from corpuscope.models.encoders.backends.pooling import Encode

WIDTH = 1024
PAIR_WEIGHT = 0.5
# Scripts written without spaces are split into single characters.
_TOKEN = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]|\w+|[^\w\s]")


def load(folder: Path, max_tokens: None) -> Encode:
    return encode


def encode(text: str) -> tuple[np.ndarray, bool]:
    words = _TOKEN.findall(text.casefold())
    vector = np.zeros(WIDTH)
    for terms, weight in ((words, 1.0), (map(" ".join, pairwise(words)), PAIR_WEIGHT)):
        for term, count in Counter(terms).items():
            code = zlib.crc32(term.encode())
            sign = 1 if code >> 31 else -1  # collisions then cancel on average
            vector[code % WIDTH] += sign * weight * (1 + log(count))
    return (vector / (np.linalg.norm(vector) or 1)).astype(np.float32), False
