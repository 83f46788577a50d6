"""Rows from JSON or Parquet that keeps each document's sentences in a list, or its fields in inner objects."""

from dataclasses import replace
from typing import Any

from corpuscope.audit.data.read.columns import NO_COLUMN, names_for
from corpuscope.audit.data.read.model import Choices
from corpuscope.core.errors import InputError, quoted
from corpuscope.core.files.source import Skipped
from corpuscope.core.tables.table import Row, Table, cell_text, column_key

# An object around a list of one of these names is a document. Around `data` or `rows` it is only a wrapper.
PARTS = {"sentences", "sents", "paragraphs", "segments", "utterances", "turns", "clauses", "sections"}
SPANS = {"spans", "entities", "ents", "tokens", "relations", "options"}


def unnest(table: Table, choices: Choices, *, alone: bool) -> Table:
    """`alone` says that this is the only file, whose name then tells no documents apart."""
    if table.wrapper:
        name_of_list, whole = table.wrapper
        outer = {name: value for name, value in whole.items() if not isinstance(value, list | dict)}
        is_document = column_key(name_of_list) in PARTS
        document = _document(outer, choices, any_id=is_document) or (table.name if is_document and not alone else "")
        if document and not _named(table.columns, "document", choices):
            return table.with_rows([Row(place, {_column(choices): document} | cells) for place, cells in table.rows])
        return table
    first = next((cells for _, cells in table.rows if any(isinstance(v, list) and v for v in cells.values())), {})
    if not (key := _list_of_parts(first, choices)):
        return table
    rows, skipped = [], list(table.skipped)
    for number, (place, cells) in enumerate(table.rows, start=1):
        document = _document(cells, choices, any_id=True) or _unnamed(table, number, choices, alone=alone)
        parts = _parts(f"{table.name}, {place}", cells, key, choices)
        if not parts:
            skipped.append(Skipped(table.name, place, f"no {key}"))
        for position, part in enumerate(parts, start=1):
            given = {} if _named(list(part), "document", choices) or not document else {_column(choices): document}
            if document and not _named(list(part), "id", choices) and not choices.id:
                given["id"] = f"{document}:{position}"
            rows.append(Row(f"{place}, {key} {position}", given | part))
    return replace(table.with_rows(rows), skipped=skipped)


def with_inner_fields(table: Table) -> Table:
    """`{"meta": {"label": ...}}` gains the column `meta.label`."""
    if not any(isinstance(value, dict) for row in table.rows[:1000] for value in row.cells.values()):
        return table
    return table.with_rows([Row(place, cells | inner_fields(cells)) for place, cells in table.rows])


def inner_fields(cells: dict[str, Any], depth: int = 3) -> dict[str, Any]:
    objects = {name: value for name, value in cells.items() if isinstance(value, dict) and depth}
    fields = {f"{name}.{key}": value for name, inner in objects.items() for key, value in inner.items()}
    return fields and fields | inner_fields(fields, depth - 1)


def _named(names: list[str], role: str, choices: Choices) -> list[str]:
    wanted = names_for(role, choices)
    return [name for name in names if column_key(name) in wanted]


def _column(choices: Choices) -> str:
    return choices.document if choices.document and choices.document != NO_COLUMN else "document"


def _document(cells: dict[str, Any], choices: Choices, *, any_id: bool) -> str:
    names = [name for name, value in cells.items() if not isinstance(value, list | dict)]
    found = _named(names, "document", choices)
    if any_id and _column(choices) == "document":
        found += [name for name in names if column_key(name) in ("id", "pmid", "abstractid", "dialogueid")]
    return cell_text(cells[found[0]]) if found else ""


def _unnamed(table: Table, number: int, choices: Choices, *, alone: bool) -> str:
    """A document without a name goes by its place. A field that the user named is not made up for."""
    if _column(choices) != "document":
        return ""
    return str(number) if alone else f"{table.name}:{number}"


def _list_of_parts(cells: dict[str, Any], choices: Choices) -> str | None:
    """The key of a list of texts, or of objects that each have a text, unless the row has its own text and label."""
    lists = {key: value for key, value in cells.items() if isinstance(value, list) and value and key not in SPANS}
    own_text = _named([key for key, value in cells.items() if isinstance(value, str)], "text", choices)
    has_label = bool(_named(list(cells), "label", choices))
    for key, items in lists.items():
        if isinstance(items[0], dict) and _named(list(items[0]), "text", choices):
            if not own_text or (not has_label and _named(list(items[0]), "label", choices)):
                return key
        elif isinstance(items[0], str) and not own_text and _named([key], "text", choices):
            return key
    return None


def _parts(where: str, cells: dict[str, Any], key: str, choices: Choices) -> list[dict[str, Any]]:
    items = cells.get(key) or []
    if not isinstance(items, list):
        raise InputError(f"{where}: {quoted(key)} is not a list, as it is elsewhere. Correct it.")
    if all(isinstance(item, dict) for item in items):
        return items
    lists = {name: value for name, value in cells.items() if isinstance(value, list) and value}
    for name in _named(list(lists), "label", choices):
        if len(lists[name]) != len(items):
            raise InputError(f"{where}: {len(items)} {key} but {len(lists[name])} {name}. Give each of them one label.")
    parallel = {name: value for name, value in lists.items() if len(value) == len(items)}
    return [dict(zip(parallel, values, strict=True)) for values in zip(*parallel.values(), strict=True)]
