"""Walking the nested values of a config."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

Values = dict[str, Any]


def own_datasets(settings: Values) -> list[Values]:
    entries = ((settings.get("catalogue") or {}).get("datasets") or {}).values()
    return [entry for entry in entries if entry and entry.get("files")]


def map_paths(value: Any, change: Callable[[Path], str]) -> Any:
    if isinstance(value, dict):
        return {key: map_paths(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [map_paths(item, change) for item in value]
    return change(value) if isinstance(value, Path) else value


def leaves(value: Any) -> Iterator[str | Path]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    elif isinstance(value, str | Path):
        yield value
