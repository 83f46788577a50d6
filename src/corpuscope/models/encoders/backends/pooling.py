"""What transformer backends share: tokens in, one unit vector out."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from corpuscope.core.errors import InputError
from corpuscope.models.encoders.folder.files import read_weights, unreadable
from corpuscope.models.encoders.folder.pipeline import Dense, read_pipeline

# Text to (vector, whether the text was cut to fit).
Encode = Callable[[str], tuple[np.ndarray, bool]]

_POOL: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "cls": lambda states: states[0],
    "max": lambda states: states.max(axis=0),
    "mean": lambda states: states.mean(axis=0),
}


def pooled(folder: Path, max_tokens: int, token_states: Callable[[np.ndarray], np.ndarray]) -> Encode:
    """Build an encoder from a function of token ids (tokens,) to states (tokens, width)."""
    pipeline = read_pipeline(folder)
    closing, layers = pipeline.tokenising.closing_tokens, [_layer(dense) for dense in pipeline.dense]
    try:
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    except Exception as error:  # the library raises nothing narrower
        raise unreadable(folder / "tokenizer.json", error) from None
    tokenizer.no_padding()
    tokenizer.no_truncation()

    def encode(text: str) -> tuple[np.ndarray, bool]:
        text = pipeline.prompt + text
        if pipeline.tokenising.lower_case:
            text = "".join(map(str.lower, text))  # letter by letter, as tokenizers do: no final sigma
        ids = tokenizer.encode(text).ids
        too_long = len(ids) > max_tokens
        if too_long:
            ids = [*ids[: max_tokens - closing], *ids[len(ids) - closing :]]
        states = token_states(np.array(ids, dtype=np.int64))
        vector = np.concatenate([_POOL[mode](states) for mode in pipeline.pooling])
        for layer in layers:
            vector = layer(vector)
        return _unit(vector[: pipeline.width]), too_long

    try:
        encode("A first sentence.")
    except (IndexError, KeyError, ValueError) as error:
        reason = f"{error} is missing" if isinstance(error, KeyError) else str(error).partition("\n")[0]
        raise InputError(f"{folder}: the model's files do not fit together ({reason}). Save it again.") from None
    return encode


def _layer(dense: Dense) -> Callable[[np.ndarray], np.ndarray]:
    weights = read_weights(dense.weights)

    def apply(vector: np.ndarray) -> np.ndarray:
        vector = weights["linear.weight"] @ (_unit(vector) if dense.unit_input else vector)
        vector = vector + weights.get("linear.bias", 0)
        return np.tanh(vector) if dense.tanh else vector

    return apply


def _unit(vector: np.ndarray) -> np.ndarray:
    return vector / (np.linalg.norm(vector) or 1)
