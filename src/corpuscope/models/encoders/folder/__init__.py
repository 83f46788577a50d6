"""A model that the user keeps in a folder: what runs it, and the name under which its vectors are cached."""

from pathlib import Path

from corpuscope.core.errors import InputError
from corpuscope.core.storage.files import digest, sha256
from corpuscope.models.encoders.folder.files import check_weights, read_settings, unsupported
from corpuscope.models.encoders.folder.pipeline import read_pipeline


def inspect_transformer(folder: Path, backend: str) -> tuple[str, int]:
    """The identity and the token limit of a model that can be run faithfully. Any other is refused."""
    pipeline, model = read_pipeline(folder), read_settings(folder / "config.json")
    if backend == "bert":
        design = model.get("model_type"), model.get("hidden_act"), model.get("position_embedding_type") or "absolute"
        if not model:
            raise InputError(f"{folder}: config.json is missing. Copy the whole model.")
        if design != ("bert", "gelu", "absolute"):
            raise InputError(f"{folder}: only plain BERT models load from safetensors. Export this one to ONNX.")
        if model.get("is_decoder"):
            raise unsupported(folder / "config.json", "a decoder")
        check_weights(folder / "model.safetensors")
    return digest(sha256(folder), "recipe"), pipeline.tokenising.max_tokens
