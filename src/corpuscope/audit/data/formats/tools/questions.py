"""Forms that spread the answer to one question over a column for each option."""

import json
import re
from collections import defaultdict
from contextlib import suppress
from typing import Any

from corpuscope.audit.data.formats.nested import inner_fields
from corpuscope.core.tables.table import Row, Table, cell_text

# Potato writes QUESTION:::OPTION or QUESTION.OPTION, and Mechanical Turk's forms Answer.QUESTION.OPTION.
_OPTION = re.compile(r"(.+):::(.+)|(?:label_annotations\.|labels\.)?(?!Input\.)((?:Answer\.)?(?!Answer\.)[^.]+)\.(.+)")
_ALL_ANSWERS = "Answer.taskAnswers"
_UNCHOSEN = ("", "false")


def with_one_column_a_question(table: Table, label: str | None) -> Table:
    """Each question holds the options that were chosen. Options that `label` names stay as they are."""
    if _ALL_ANSWERS in table.columns:
        table = table.with_rows([Row(place, cells | _answers(cells[_ALL_ANSWERS])) for place, cells in table.rows])
    options = defaultdict[str, dict[str, str]](dict)
    for column in table.columns:
        if match := _OPTION.fullmatch(column):
            options[match[1] or match[3]][column] = match[2] or match[4]
    asked = {
        question: own
        for question, own in options.items()
        if not set(own) & {label, *(label or "").split(",")} and all(_is_option(table, column) for column in own)
    }
    if not asked:
        return table
    rows = [Row(place, cells | {q: _chosen(cells, own) for q, own in asked.items()}) for place, cells in table.rows]
    table = table.with_rows(rows)
    table.columns = [column for column in table.columns if not any(column in own for own in asked.values())]
    return table


def _answers(cell: Any) -> dict[str, Any]:
    with suppress(ValueError, TypeError, LookupError):  # any other cell stays as it is
        fields = inner_fields({"Answer": json.loads(cell)[0]})
        return {name: value for name, value in fields.items() if not isinstance(value, dict)}
    return {}


def _is_option(table: Table, column: str) -> bool:
    """A chosen option has the same mark in every row, unlike free text or a slider."""
    marks = {cell_text(cells.get(column)).casefold() for _, cells in table.rows} - set(_UNCHOSEN)
    return len(marks) <= 1 and (marks <= {"true"} or not column.startswith("Answer."))


def _chosen(cells: dict[str, Any], options: dict[str, str]) -> list[str] | str:
    names = [name for column, name in options.items() if cell_text(cells.get(column)).casefold() not in _UNCHOSEN]
    return names[0] if len(names) == 1 else names
