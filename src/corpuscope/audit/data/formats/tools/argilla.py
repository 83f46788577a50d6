"""Argilla's exports, in which each question holds a list of responses, one for each annotator."""

from itertools import zip_longest
from typing import Any

from corpuscope.audit.data.formats.values import parsed
from corpuscope.audit.data.read.model import Choices
from corpuscope.core.errors import InputError, listing
from corpuscope.core.tables.table import Row, Table

_FLAT, _NESTED = ".responses", "responses."
_NOT_GIVEN = ("draft", "discarded")


def questions(table: Table) -> dict[str, str]:
    """Each question's column. Flat exports call it `NAME.responses`, and nested ones `responses.NAME`."""
    flat = {column.removesuffix(_FLAT): column for column in table.columns if column.endswith(_FLAT)}
    nested = [c for c in table.columns if c.startswith(_NESTED) and "fields" in table.columns]
    return flat or {column.removeprefix(_NESTED): column for column in nested}


def is_argilla(table: Table, label: str | None) -> bool:
    """A user may also audit another column, such as the suggestions."""
    found = questions(table)
    return bool(found) and (label in (*found, *found.values()) if label else not table.named({"label", "labels"}))


def flatten(table: Table, choices: Choices, *, labelled: bool) -> Table:
    """One row per submitted response. Suggestions are a model's, and no labels."""
    columns = [column for name, column in questions(table).items() if choices.label in (None, name, column)]
    if len(columns) > 1 and labelled:
        raise InputError(f"{table.name}: name the question with --label; candidates: {listing(columns)}.")
    given = {place: _given(cells, columns[0]) if labelled else [] for place, cells in table.rows}
    doubtful = [place for place, cells in table.rows if _may_be_drafts(cells, given[place])]
    if doubtful and not choices.pending:
        raise InputError(
            f"{table.name}: {len(doubtful):,} pending records have responses (first: {doubtful[0]}), and this export "
            "does not say which are drafts. Add --pending count to take them as votes, or --pending ignore to leave "
            "those records unlabelled (`pending:` in a config). An export with flatten=True keeps each status."
        )
    if doubtful and choices.pending == "ignore":
        given |= {place: [] for place in doubtful}
        table.notes.append(f"{table.name}: {len(doubtful):,} pending records are read as unlabelled.")
    rows = [
        Row(
            place,
            {"id": count}
            | cells
            | {"annotation_id": number, "annotator": one.get("user_id"), "label": one.get("value")},
        )
        for count, (place, cells) in enumerate(table.rows, start=1)
        for number, one in enumerate(given[place] or [{}])
    ]
    return table.with_rows(rows, "Argilla")


def _given(cells: dict[str, Any], column: str) -> list[dict[str, Any]]:
    """The responses that are not known to be drafts or discarded."""
    values, users, statuses = (_as_list(cells.get(column + part)) for part in ("", ".users", ".status"))
    responses = [
        value if isinstance(value, dict) else {"value": value, "user_id": user, "status": status}
        for value, user, status in zip_longest(values, users, statuses)
    ]
    return [one for one in responses if one.get("status") not in _NOT_GIVEN]


def _may_be_drafts(cells: dict[str, Any], responses: list[dict[str, Any]]) -> bool:
    """A record is pending until enough people have submitted a response."""
    return cells.get("status") == "pending" and any(not one.get("status") for one in responses)


def _as_list(value: Any) -> list[Any]:
    value = parsed(value)
    return value if isinstance(value, list) else [value] if value else []
