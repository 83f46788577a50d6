"""JSON and JSON Lines."""

import json
import re
from collections.abc import Collection, Iterator
from typing import Any

from corpuscope.core.errors import InputError, listing
from corpuscope.core.files.limits import MAX_ROWS
from corpuscope.core.files.source import SourceFile
from corpuscope.core.tables.table import Table, column_key, too_many_rows

_NEXT_VALUE = re.compile(r"\S")


def looks_like_json(source: SourceFile) -> bool:
    """Also where something precedes the JSON, so that the message names that and not a CSV quote."""
    named_so = source.bare_name.suffix.lower() in (".json", ".jsonl") and "{" in source.head[:1000]
    return named_so or re.match(r'\s*(\{\s*["}]|\[\s*[\[{\]])', source.head) is not None


def starts_an_object(source: SourceFile) -> bool:
    return re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"', source.content) is not None


def read(source: SourceFile, known: Collection[str]) -> Table:
    _refuse_too_many(source)
    values = list(top_level_values(source))
    table = Table(source.name, "JSON Lines", source.encoding, [])
    if len(values) == 1:
        whole = values[0][1]
        if (key := _list_of_rows(source.name, whole, known)) is not None:
            table.wrapper, whole = (key, whole), whole[key]
        if (items := _items(whole)) is not None:
            table.format, values = "JSON", [(f"item {number}", item) for number, item in enumerate(items, start=1)]
    columns: dict[str, None] = {}
    for place, value in values:
        match value:
            case [str(text), {"cats": _} as marks]:  # spaCy's training pairs
                value = {"text": text} | marks
        if not isinstance(value, dict):
            raise InputError(f"{source.name}, {place}: not an object with named fields. Write one object per row.")
        columns |= dict.fromkeys(value)
        table.add(place, value)
    table.columns = list(columns)
    return table


def _refuse_too_many(source: SourceFile) -> None:
    """Counts the objects that open a line at the depth of the first, which is far quicker than parsing them."""
    first = re.match(r"\s*?(\[\s*?)?^([ \t]*)\{(?=.*\},?\s*$|\n\2[ \t])", source.head, re.M)
    if first and source.has_more_lines_than(MAX_ROWS - 1):
        opening = first[2] + "{"
        if sum(line.lstrip("\ufeff").startswith(opening) for line in source.lines()) > MAX_ROWS:
            raise too_many_rows(source.name)
    # In a list on one line, objects that hold no others are counted by the joint before their first key.
    joint = re.match(r'\s*\[\{("\w+":)[^{}]*(\}, ?\{\1)', source.head)
    if joint and source.content.count(joint[2].encode()) >= MAX_ROWS:
        raise too_many_rows(source.name)


def top_level_values(source: SourceFile) -> Iterator[tuple[str, Any]]:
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


def _items(value: Any) -> list[Any] | None:
    """The rows of a lone JSON value: a list, pandas's columns of cells, or objects under their ids."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else None
    if not value or not all(isinstance(cells, dict) for cells in value.values()):
        return None
    keys = dict.fromkeys(key for cells in value.values() for key in cells)
    if all(key.isdigit() for key in keys):
        return [{column: cells.get(key) for column, cells in value.items()} for key in keys]
    alike = len(value) > 1 and any(all(key in cells for cells in value.values()) for key in keys)
    return [{"id": id} | cells for id, cells in value.items()] if alike else None


def _list_of_rows(name: str, value: Any, known: Collection[str]) -> str | None:
    """The key of the list that an object is wrapped around. An object with a text of its own is itself a row."""
    if not isinstance(value, dict) or {"text", "annotations", "container-title", "issued"} & set(value):
        return None
    lists = {
        key: min(2, len({column_key(column) for column in items[0]} & set(known)))
        for key, items in value.items()
        if isinstance(items, list) and items and isinstance(items[0], dict)
    }
    best = [key for key in lists if lists[key] == max(lists.values())]
    if len(best) > 1:
        raise InputError(f"{name}: {listing(best)} could each hold the rows. Save each in a file of its own.")
    return next(iter(best), None)
