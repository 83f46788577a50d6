"""BERT models that are published as safetensors, as a graph for ONNX Runtime. That spares users PyTorch."""

from functools import cache
from pathlib import Path

import numpy as np
import onnx
import onnxruntime

from corpuscope.models.encoders.backends.onnx import session_of
from corpuscope.models.encoders.backends.pooling import Encode, pooled
from corpuscope.models.encoders.folder.files import read_settings, read_weights

# From the states x{n} to x{next}, with ONNX Runtime's fused operators.
LAYER = """
    attended{n} = com.microsoft.Attention <num_heads = {heads}> (x{n}, qkv_weight{n}, qkv_bias{n})
    mixed{n} = MatMul(attended{n}, mix_weight{n})
    y{n} = {normalise} (mixed{n}, x{n}, y_weight{n}, y_bias{n},
    mix_bias{n})
    wide{n} = MatMul(y{n}, up_weight{n})
    active{n} = com.microsoft.BiasGelu(wide{n}, up_bias{n})
    narrow{n} = MatMul(active{n}, down_weight{n})
    x{next} = {normalise} (narrow{n}, y{n}, x_weight{n},
    x_bias{n}, down_bias{n})
"""
STORED_AS = {
    "qkv": ["attention.self.query", "attention.self.key", "attention.self.value"],
    "mix": ["attention.output.dense"],
    "y": ["attention.output.LayerNorm"],
    "up": ["intermediate.dense"],
    "down": ["output.dense"],
    "x": ["output.LayerNorm"],
}


def _current_name(name: str) -> str:
    """The first BERT checkpoints name a layer norm's parameters as TensorFlow did."""
    return name.removeprefix("bert.").replace("Norm.gamma", "Norm.weight").replace("Norm.beta", "Norm.bias")


def _layers(weights: dict[str, np.ndarray], layers: int, heads: int, epsilon: float) -> bytes:
    normalise = f"com.microsoft.SkipLayerNormalization <epsilon = {epsilon:e}>"
    body = "".join(LAYER.format(n=n, next=n + 1, heads=heads, normalise=normalise) for n in range(layers))
    states = f"float[1, tokens, {weights['embeddings.LayerNorm.bias'].size}]"
    header = '<ir_version: 8, opset_import: ["": 17, "com.microsoft": 1]>'
    model = onnx.parser.parse_model(f"{header} bert ({states} x0) => ({states} x{layers}) {{{body}}}")
    for n in range(layers):
        for name, parts in STORED_AS.items():
            for kind in ("weight", "bias"):
                values = np.concatenate([weights.pop(f"encoder.layer.{n}.{part}.{kind}") for part in parts]).T
                model.graph.initializer.append(onnx.numpy_helper.from_array(values, f"{name}_{kind}{n}"))
    return model.SerializeToString()


def load(folder: Path, max_tokens: int) -> Encode:
    config, file = {"layer_norm_eps": 1e-12} | read_settings(folder / "config.json"), folder / "model.safetensors"
    weights = {_current_name(name): value for name, value in read_weights(file).items()}

    @cache  # made at the first text, where a missing weight gets its message
    def session() -> onnxruntime.InferenceSession:
        shape = config["num_hidden_layers"], config["num_attention_heads"], config["layer_norm_eps"]
        return session_of(_layers(weights, *shape), file)

    def token_states(ids: np.ndarray) -> np.ndarray:
        states = weights["embeddings.word_embeddings.weight"][ids]
        states = states + weights["embeddings.position_embeddings.weight"][: len(ids)]
        states += weights["embeddings.token_type_embeddings.weight"][0]
        states -= states.mean(axis=1, keepdims=True)
        states /= np.sqrt(states.var(axis=1, keepdims=True) + config["layer_norm_eps"])
        states = states * weights["embeddings.LayerNorm.weight"] + weights["embeddings.LayerNorm.bias"]
        return session().run(None, {"x0": states[None]})[0][0]

    return pooled(folder, max_tokens, token_states)
