"""Atomic writes and content hashes."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from corpuscope.core.errors import discard


def temporary_name(path: Path) -> Path:
    """A hidden sibling of `path` that no other process, on any node, picks."""
    return path.with_name(f".{os.urandom(8).hex()}.partial")


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a path to write to. It becomes `path` only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = temporary_name(path)
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with atomic(path) as partial:
        partial.write_text(text, encoding="utf-8", newline="")


def write_bytes(path: Path, content: bytes, *, umask: int = 0) -> None:
    with atomic(path) as partial:
        partial.touch(0o666 & ~umask)
        partial.write_bytes(content)


def json_text(value: Any) -> str:
    return json.dumps(plain(value), indent=1, ensure_ascii=False, allow_nan=False) + "\n"


def write_json(path: Path, value: Any) -> None:
    write_text(path, json_text(value))


def read_json(path: Path) -> Any:
    """Read a JSON file that the workflow wrote."""
    try:
        return json.loads(path.read_text(encoding="utf-8"))
    except ValueError:
        raise discard(path) from None


def plain(value: Any) -> Any:
    """Turn NumPy values into Python's, and NaN and infinity into None, for strict JSON."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, float) and (value != value or abs(value) == float("inf")):
        return None
    return value


def digest(*values: Any) -> str:
    """SHA-256 of JSON-like values."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()


def sha256(path: Path) -> str:
    """SHA-256 of a file, or of the names and contents of a folder's visible files."""
    if path.is_dir():
        return digest({file.relative_to(path).as_posix(): sha256(file) for file in visible_files(path)})
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def visible_files(folder: Path) -> list[Path]:
    """The files below `folder`, without what operating systems and editors leave there."""
    return sorted(
        file
        for file in folder.rglob("*")
        if file.is_file()
        and file.name not in ("Thumbs.db", "desktop.ini")
        and not any(part.startswith((".", "~$", "__MACOSX")) for part in file.relative_to(folder).parts)
    )
