"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from corpuscope.errors import InputError, listing
from corpuscope.read.source import SourceFile
from corpuscope.read.tables.table import Table

_NEXT_VALUE = re.compile(r"\S")


def looks_like_json(source: SourceFile) -> bool:
    """Also where something precedes the JSON, so that the message names that and not a CSV quote."""
    named_so = source.name.lower().endswith((".json", ".jsonl")) and "{" in source.text[:1000]
    return named_so or re.match(r'\s*(\{\s*["}]|\[\s*[\[{\]])', source.text) is not None


def read(source: SourceFile) -> Table:
    values = list(_top_level_values(source))
    table = Table(source.name, "JSON Lines", source.encoding, [])
    if len(values) == 1 and (items := _items(source.name, values[0][1])) is not None:
        table.format, values = (
            "JSON",
            [(f"item {number}", item) for number, item in enumerate(items, start=1)],
        )
    columns: dict[str, None] = {}
    for place, value in values:
        if not isinstance(value, dict):
            raise InputError(f"{source.name}, {place}: not an object with named fields. Write one object per row.")
        columns |= dict.fromkeys(value)
        table.add(place, value)
    table.columns = list(columns)
    return table


def _top_level_values(source: SourceFile) -> Iterator[tuple[str, Any]]:
    # Half of a surrogate pair is legal JSON but cannot be stored as UTF-8.
    text, decoder, position, line = source.text, json.JSONDecoder(strict=False), 0, 1
    while start := _NEXT_VALUE.search(text, position):
        line += text.count("\n", position, start.start())
        try:
            value, position = decoder.raw_decode(text, start.start())
            if "\\ud" in text[start.start() : position].lower():
                json.dumps(value, ensure_ascii=False).encode()
        except (ValueError, RecursionError) as error:
            reason = getattr(error, "msg", "half a Unicode character, or too deep a nesting")
            raise InputError(
                f"{source.name}, line {getattr(error, 'lineno', line)}: not valid JSON ({reason}). "
                "Correct it, or export the file again if it is cut short."
            ) from None
        yield f"line {line}", value
        line += text.count("\n", start.start(), position)


def _items(name: str, value: Any) -> list[Any] | None:
    """The rows of a lone JSON value: a list, an object around one list, or pandas's columns of cells."""
    if isinstance(value, list):
        return value
    if value and all(isinstance(cells, dict) for cells in value.values()):
        keys = dict.fromkeys(key for cells in value.values() for key in cells)
        if all(key.isdigit() for key in keys):
            return [{column: cells.get(key) for column, cells in value.items()} for key in keys]
    lists = [key for key, items in value.items() if isinstance(items, list) and items and isinstance(items[0], dict)]
    if "text" in value or "annotations" in value or not lists:
        return None
    if len(lists) > 1:
        raise InputError(f"{name}: {listing(lists)} could each hold the rows. Save each in a file of its own.")
    return value[lists[0]]
