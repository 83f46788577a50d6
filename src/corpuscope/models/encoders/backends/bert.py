"""BERT's forward pass in NumPy, for models published as safetensors. It spares users PyTorch."""

from pathlib import Path

import numpy as np
from scipy.special import softmax

from corpuscope.models.encoders.backends.pooling import Encode, pooled
from corpuscope.models.encoders.folder.files import read_settings, read_weights


def gelu(x: np.ndarray) -> np.ndarray:
    """With erfc from Abramowitz and Stegun 7.1.26: as exact as float32, and much faster than SciPy's."""
    size = np.abs(x)
    t = 1 / (1 + 0.3275911 * 0.5**0.5 * size)
    tail = np.exp(-0.5 * x * x) * size
    series = np.zeros_like(x)
    for coefficient in (1.061405429, -1.453152027, 1.421413741, -0.284496736, 0.254829592):
        series += coefficient / 2
        series *= t
    return np.maximum(x, 0) - series * tail


def _current_name(name: str) -> str:
    """The first BERT checkpoints name a layer norm's parameters as TensorFlow did."""
    return name.removeprefix("bert.").replace("Norm.gamma", "Norm.weight").replace("Norm.beta", "Norm.bias")


def load(folder: Path, max_tokens: int) -> Encode:
    config = {"layer_norm_eps": 1e-12} | read_settings(folder / "config.json")
    weights = {_current_name(name): value for name, value in read_weights(folder / "model.safetensors").items()}
    for name in weights:
        if name.startswith("encoder."):  # BLAS is faster on (inputs, outputs) than on the stored transpose
            weights[name] = np.ascontiguousarray(weights[name].T)

    def dense(states: np.ndarray, name: str) -> np.ndarray:
        return states @ weights[f"{name}.weight"] + weights[f"{name}.bias"]

    def normalise(states: np.ndarray, name: str) -> np.ndarray:
        spread = np.sqrt(states.var(axis=1, keepdims=True) + config["layer_norm_eps"])
        standard = (states - states.mean(axis=1, keepdims=True)) / spread
        return standard * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    def attend(states: np.ndarray, name: str) -> np.ndarray:
        query, key, value = (
            dense(states, f"{name}.{part}").reshape(len(states), config["num_attention_heads"], -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        attention = softmax(query @ key.swapaxes(1, 2) * query.shape[2] ** -0.5, axis=2)
        return (attention @ value).swapaxes(0, 1).reshape(states.shape)

    def token_states(ids: np.ndarray) -> np.ndarray:
        states = weights["embeddings.word_embeddings.weight"][ids]
        states = states + weights["embeddings.position_embeddings.weight"][: len(ids)]
        states = normalise(states + weights["embeddings.token_type_embeddings.weight"][0], "embeddings")
        for index in range(config["num_hidden_layers"]):
            layer = f"encoder.layer.{index}"
            context = dense(attend(states, f"{layer}.attention.self"), f"{layer}.attention.output.dense")
            states = normalise(states + context, f"{layer}.attention.output")
            inner = dense(states, f"{layer}.intermediate.dense")
            states = normalise(states + dense(gelu(inner), f"{layer}.output.dense"), f"{layer}.output")
        return states

    return pooled(folder, max_tokens, token_states)
