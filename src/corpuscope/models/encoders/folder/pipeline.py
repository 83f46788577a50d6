"""What a model folder says about the steps around its transformer, read as sentence-transformers reads it.

Whatever would change the vectors is either in the pipeline or refused.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corpuscope.core.errors import InputError, quoted
from corpuscope.models.encoders.folder.files import read_settings, unsupported
from corpuscope.models.encoders.folder.tokenising import Tokenising, read_tokenising

# In the order in which several are joined.
_POOLING_FLAGS = {
    "pooling_mode_cls_token": "cls",
    "pooling_mode_max_tokens": "max",
    "pooling_mode_mean_tokens": "mean",
    "pooling_mode_mean_sqrt_len_tokens": "mean_sqrt_len_tokens",
    "pooling_mode_weightedmean_tokens": "weightedmean",
    "pooling_mode_lasttoken": "lasttoken",
}


@dataclass(frozen=True)
class Dense:
    weights: Path
    tanh: bool
    unit_input: bool  # a Normalize module comes just before


@dataclass(frozen=True)
class Pipeline:
    tokenising: Tokenising
    prompt: str = ""
    pooling: tuple[str, ...] = ("mean",)
    dense: tuple[Dense, ...] = ()
    width: int | None = None  # how many of the values are kept


def read_pipeline(folder: Path) -> Pipeline:
    try:
        return _read(folder)
    except (AttributeError, KeyError, TypeError) as error:
        raise InputError(
            f"{folder}: its settings are not laid out as sentence-transformers saves them ({error!r}). "
            "Save the model again."
        ) from None


def _read(folder: Path) -> Pipeline:
    file = folder / "config_sentence_transformers.json"
    settings = read_settings(file)
    if settings.get("model_type", "SentenceTransformer") != "SentenceTransformer":
        raise unsupported(file, f"a model of type {quoted(settings['model_type'])}")
    if (folder / "adapter_config.json").exists():
        raise unsupported(folder / "adapter_config.json", "an adapter that is not merged into the weights")
    name = settings.get("default_prompt_name")
    prompt = (settings["prompts"][name] or "") if name else ""
    tokenising, width = read_tokenising(folder), settings.get("truncate_dim")
    if (folder / "modules.json").is_file():
        pooling, dense = _modules(folder, prompt)
        return Pipeline(tokenising, prompt, pooling, dense, width)
    pooling = _pooling(folder / "1_Pooling" / "config.json", prompt)
    if prompt or width or pooling != ("mean",) or any(folder.glob("[0-9]_Dense")):
        raise InputError(f"{folder}: modules.json is missing, so the model's steps are unknown. Copy the whole model.")
    return Pipeline(tokenising)


def _modules(folder: Path, prompt: str) -> tuple[tuple[str, ...], tuple[Dense, ...]]:
    file = folder / "modules.json"
    modules = [(_kind(module["type"]), folder / module["path"]) for module in read_settings(file)]
    modules = [(kind, path) for kind, path in modules if kind != "Dropout"]  # it acts only in training
    for place, (kind, path) in enumerate(modules):
        allowed = {0: ["Transformer"], 1: ["Pooling"]}.get(place, ["Dense", "Normalize"])
        if kind not in allowed or (place == 0 and path != folder):
            raise unsupported(file, f"the module {quoted(kind)} as step {place + 1}")
        if kind in ("Pooling", "Dense") and not (path / "config.json").is_file():
            raise InputError(f"{path / 'config.json'} is missing. Copy the whole model.")
    if len(modules) < 2:
        raise unsupported(file, "a model without a Pooling module")
    dense = [
        _dense(path, unit_input=modules[place - 1][0] == "Normalize")
        for place, (kind, path) in enumerate(modules)
        if kind == "Dense"
    ]
    return _pooling(modules[1][1] / "config.json", prompt), tuple(dense)


def _kind(type_name: str) -> str:
    """The library's own classes have moved between its versions. Anyone else's keep their full name."""
    return type_name.rpartition(".")[2] if type_name.startswith("sentence_transformers.") else type_name


def _pooling(file: Path, prompt: str) -> tuple[str, ...]:
    settings = read_settings(file)
    modes: Any = settings.get("pooling_mode") or [mode for flag, mode in _POOLING_FLAGS.items() if settings.get(flag)]
    modes = (modes,) if isinstance(modes, str) else tuple(modes) or ("mean",)
    for mode in modes:
        if mode not in ("cls", "max", "mean"):
            raise unsupported(file, f"{quoted(mode)} pooling")
    if prompt and not settings.get("include_prompt", True):
        raise unsupported(file, "pooling that leaves out the prompt")
    return modes


def _dense(path: Path, *, unit_input: bool) -> Dense:
    file, weights = path / "config.json", path / "model.safetensors"
    settings = read_settings(file)
    activation = settings.get("activation_function", "torch.nn.Tanh")
    if not (activation.startswith("torch.") and activation.endswith((".Tanh", ".Identity"))):
        raise unsupported(file, f"a Dense module with the activation {quoted(activation)}")
    wiring = {settings.get("module_input_name"), settings.get("module_output_name")} - {None, "sentence_embedding"}
    if wiring or settings.get("use_residual"):
        raise unsupported(file, "a Dense module with a residual connection or another input or output")
    if not weights.is_file():
        raise InputError(f"{weights} is missing. Save the model again with sentence-transformers, as safetensors.")
    return Dense(weights, activation.endswith(".Tanh"), unit_input)
