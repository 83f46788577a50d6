"""Typed records: dataclasses that pass between stages as JSON, and are checked at both ends.

They are plain dataclasses, so that a training job can import a module that defines one without loading Pydantic.
A field that has a default is left out of the JSON while it holds that default.
"""

from collections.abc import Callable
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter

from corpuscope.core.errors import discard
from corpuscope.core.storage import versions
from corpuscope.core.storage.files import plain, read_json, write_json

Record = TypeVar("Record")

adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def load(kind: type[Record], values: object) -> Record:
    return adapter(kind).validate_python(values)


def dump(record: Any) -> dict[str, Any]:
    checked = load(type(record), plain(asdict(record)))
    return adapter(type(record)).dump_python(checked, mode="json", exclude_defaults=True)


def write_record(path: Path, record: object, *, with_versions: bool = True) -> None:
    write_json(path, {"record": dump(record), "versions": versions.current() if with_versions else {}})


def read_record(path: Path, kind: type[Record]) -> Record:
    stored = read_json(path)
    try:
        versions.inherit(stored["versions"])
        return load(kind, stored["record"])
    except (KeyError, TypeError, ValueError):
        raise discard(path) from None
