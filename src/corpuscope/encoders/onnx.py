"""Transformers through ONNX Runtime."""

from pathlib import Path

import numpy as np
import onnxruntime

from corpuscope.encoders.pooling import Encode, mean_pooled


def load(folder: Path, max_tokens: int) -> Encode:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    file = folder / "onnx" / "model.onnx" if (folder / "onnx" / "model.onnx").exists() else folder / "model.onnx"
    session = onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])
    wanted = [entry.name for entry in session.get_inputs()]

    def token_states(ids: np.ndarray) -> np.ndarray:
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return session.run(None, {name: feed[name][None] for name in wanted})[0][0]

    return mean_pooled(folder, max_tokens, token_states)
