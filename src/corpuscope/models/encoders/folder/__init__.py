"""A model that the user keeps in a folder: what runs it, and the name under which its vectors are cached."""

from pathlib import Path

from corpuscope.core.errors import InputError
from corpuscope.core.storage.files import digest, sha256
from corpuscope.models.encoders.folder.files import number_types, read_settings, unsupported
from corpuscope.models.encoders.folder.recipe import Recipe, read_recipe
from corpuscope.models.encoders.folder.tokenising import DEFAULT_MAX_TOKENS, Tokenising


def inspect_transformer(folder: Path, backend: str) -> tuple[str, int]:
    """The identity and the token limit of a model that can be run faithfully. Any other is refused."""
    recipe, model = read_recipe(folder), read_settings(folder / "config.json")
    if backend == "bert":
        design = model.get("model_type"), model.get("hidden_act"), model.get("position_embedding_type") or "absolute"
        if not model:
            raise InputError(f"{folder}: config.json is missing. Copy the whole model.")
        if design != ("bert", "gelu", "absolute"):
            raise InputError(f"{folder}: only plain BERT models load from safetensors. Export this one to ONNX.")
        if model.get("is_decoder"):
            raise unsupported(folder / "config.json", "a decoder")
        plain_weights = number_types(folder / "model.safetensors") == {"F32"}
    else:
        plain_weights = all(name.endswith("Model") for name in model.get("architectures") or [])
    # Caches hold vectors under the bare checksum that were made by plain mean pooling, whatever the folder said.
    # They are right only for a folder that says just that.
    is_plain = plain_weights and recipe == _plain_recipe(folder, backend)
    return sha256(folder) if is_plain else digest(sha256(folder), "recipe"), recipe.tokenising.max_tokens


def _plain_recipe(folder: Path, backend: str) -> Recipe:
    limit = read_settings(folder / "sentence_bert_config.json").get("max_seq_length") or DEFAULT_MAX_TOKENS
    if backend == "bert":
        limit = min(limit, read_settings(folder / "config.json").get("max_position_embeddings", limit))
    return Recipe(Tokenising(limit))
