"""What transformer backends share: tokens in, one unit vector out."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

# Text to (vector, whether the text was cut to fit).
Encode = Callable[[str], tuple[np.ndarray, bool]]


def mean_pooled(folder: Path, max_tokens: int, token_states: Callable[[np.ndarray], np.ndarray]) -> Encode:
    """Build an encoder from a function of token ids (tokens,) to states (tokens, width)."""
    settings = Tokenizer.from_file(str(folder / "tokenizer.json"))
    settings.padding = settings.truncation = None
    tokenizer = settings.compile()

    def encode(text: str) -> tuple[np.ndarray, bool]:
        ids = tokenizer.encode(text).ids
        too_long = len(ids) > max_tokens
        if too_long:
            ids = [*ids[: max_tokens - 1], ids[-1]]  # keep the closing token
        mean = token_states(np.array(ids, dtype=np.int64)).mean(axis=0)
        return mean / np.linalg.norm(mean), too_long

    return encode
