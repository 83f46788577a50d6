"""Reading the files of a model folder, with a one-line message for each fault."""

import json
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open

from corpuscope.core.errors import InputError


def unsupported(file: Path, what: str) -> InputError:
    return InputError(f"{file}: {what} is not supported. Choose another model.")


def unreadable(file: Path, error: Exception) -> InputError:
    reason = str(error).strip().partition("\n")[0]
    return InputError(f"{file} cannot be read ({reason}). Copy it again; after a git clone, run `git lfs pull`.")


def read_settings(file: Path) -> Any:
    """A missing file sets nothing."""
    try:
        return json.loads(file.read_bytes()) if file.is_file() else {}
    except ValueError as error:
        raise unreadable(file, error) from None


def check_weights(file: Path) -> None:
    """By the file's header alone."""
    try:
        with safe_open(file, "numpy") as weights:
            found = {weights.get_slice(name).get_dtype() for name in weights.keys()} - {"I64"}  # noqa: SIM118
    except SafetensorError as error:
        raise unreadable(file, error) from None
    if others := found - {"F16", "F32", "F64"}:
        raise InputError(f"{file}: weights of type {min(others)} are not supported. Save the model as float32.")


def read_weights(file: Path) -> dict[str, Any]:
    from safetensors.numpy import load_file  # naming an encoder must not import NumPy

    return {name: value.astype("float32", copy=False) for name, value in load_file(file).items()}
