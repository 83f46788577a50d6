"""Transformers through ONNX Runtime."""

from pathlib import Path

import numpy as np
import onnxruntime

from corpuscope.core.errors import InputError, listing
from corpuscope.models.encoders.backends.pooling import Encode, pooled
from corpuscope.models.encoders.folder.files import unreadable, unsupported


def session_of(model: Path | bytes, file: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    try:
        return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # the library's errors share no narrower base
        raise unreadable(file, error) from None


def load(folder: Path, max_tokens: int) -> Encode:
    file = folder / "onnx" / "model.onnx" if (folder / "onnx" / "model.onnx").exists() else folder / "model.onnx"
    session = session_of(file, file)
    wanted = [entry.name for entry in session.get_inputs()]
    if unknown := set(wanted) - {"input_ids", "attention_mask", "token_type_ids"}:
        raise unsupported(file, f"a model that takes {listing(sorted(unknown))}")
    output = session.get_outputs()[0].name

    def token_states(ids: np.ndarray) -> np.ndarray:
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = session.run([output], {name: feed[name][None] for name in wanted})[0]
        if states.ndim != 3 or output == "logits":
            raise InputError(f"{file}: its first output is not the tokens' states. Export it for feature extraction.")
        return states[0]

    return pooled(folder, max_tokens, token_states)
