"""Several people's votes in one cell: joined, listed, or under their names."""

import json
import re
from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple

from corpuscope.audit.data.formats.values import parsed
from corpuscope.audit.data.read.columns import USUAL_NAMES
from corpuscope.core.errors import InputError, quoted
from corpuscope.core.tables.table import Table, cell_text, column_key

_PERSON = USUAL_NAMES["annotator"][0] | USUAL_NAMES["annotator"][1] | {"user", "userid"}
_PEOPLE = _PERSON | {f"{name}s" for name in _PERSON} | {"annotatorsid", "annotatorsids", "annotatornames"}
_LABEL = USUAL_NAMES["label"][0] | {"annotation", "answer", "vote", "rating", "response", "value"}
_VOTES = re.compile(r".*(annotations|votes|judge?ments|ratings|(annotator|worker|rater|coder)s?labels)")
_SOMEBODY = re.compile(r"(ann|annotator|coder|rater|worker|judge|user|expert)(\d+|[a-z])")
_NEARLY_ALL = 0.9

Cast = list[tuple[str, Any]]  # each annotator, who may be unnamed, with their answer


class CellVotes(NamedTuple):
    rows: list[Cast]
    names: str  # the column that says who voted


def find(table: Table, column: str) -> CellVotes | None:
    """None where a cell is one person's answer."""
    cells = [row.cells.get(column) for row in table.rows]
    people = [c for c in table.columns if c != column and column_key(c.rpartition(".")[2]) in _PEOPLE]
    holds_votes = bool(_VOTES.fullmatch(column_key(column)))
    if (named := _under_names(table, cells, people, holds_votes=holds_votes)) is not None:
        return CellVotes(named, column)
    if not any(isinstance(cell, list) or (isinstance(cell, str) and re.search("[,;|]", cell)) for cell in cells):
        return None
    answers = list(map(_parts, cells))
    for names in people:
        if (rows := _beside_names(table, answers, column, names, holds_votes=holds_votes)) is not None:
            return CellVotes(rows, names)
    if _are_unnamed_votes(answers, holds_votes=holds_votes):
        return CellVotes([[("", answer) for answer in own] for own in answers], column)
    return None


def _structure(cell: Any) -> Any:
    if isinstance(cell, str) and cell.startswith(("[", "{")):
        for written in (cell, cell.replace("'", '"')):
            with suppress(ValueError, RecursionError):
                return json.loads(written)
    return parsed(cell)


def _parts(cell: Any) -> list[Any]:
    if isinstance(cell := _structure(cell), list):
        return cell
    text = cell_text(cell)
    mark = next((mark for mark in "|;" if mark in text), ",")
    return [part.strip() for part in text.split(mark)] if text else []


def _under_names(table: Table, cells: list[Any], people: list[str], *, holds_votes: bool) -> list[Cast] | None:
    """`{"Ann1": "a"}` or `[{"annotator": "Ann1", "label": "a"}]`. Other objects hold scores, aspects or spans."""
    first = _structure(next(filter(None, cells), None))
    if isinstance(first, list) and first and _person_and_label(first[0]):
        casts = [list(map(_person_and_label, _parts(cell))) for cell in cells]
        return [list(filter(None, cast)) for cast in casts] if all(map(all, casts)) else None
    if not isinstance(first, dict):
        return None
    objects = [_structure(cell) or {} for cell in cells]
    if not all(isinstance(one, dict) for one in objects):
        return None
    keys = {key for one in objects for key in one}
    listed = {cell_text(name) for c in people for row in table.rows for name in _parts(row.cells.get(c))}
    words = [[answer for answer in one.values() if isinstance(answer, str)] for one in objects]
    if all(key in listed or _SOMEBODY.fullmatch(column_key(key)) for key in keys) or (
        holds_votes and 4 * sum(len(set(own)) < len(own) for own in words) >= len(words)
    ):
        return [list(one.items()) for one in objects]
    return None


def _person_and_label(item: Any) -> tuple[str, Any] | None:
    fields = {column_key(key): value for key, value in item.items()} if isinstance(item, dict) else {}
    person, label = (sorted(names & set(fields)) for names in (_PERSON, _LABEL))
    if not person or len(label) != 1 or {"start", "startoffset"} & set(fields):
        return None
    return cell_text(fields[person[0]]), fields[label[0]]


def _beside_names(
    table: Table, answers: list[list[Any]], column: str, names: str, *, holds_votes: bool
) -> list[Cast] | None:
    """As many answers as names. A list of names may also stand beside the label that those people settled on."""
    people = [list(map(cell_text, _parts(row.cells.get(names)))) for row in table.rows]
    fits = [
        len(own) == len(who) for own, who in zip(answers, people, strict=True) if own and max(len(own), len(who)) > 1
    ]
    if not any(fits) or sum(fits) < (0.5 if holds_votes else _NEARLY_ALL) * len(fits):
        return None
    casts = []
    for row, own, who in zip(table.rows, answers, people, strict=True):
        if own and len(own) != len(who):
            raise InputError(
                f"{table.name}, {row.place}: {len(own)} votes in {quoted(column)}, but {len(who)} names in "
                f"{quoted(names)}. Give each vote one name."
            )
        # Agreement between two people needs one vote of each, so a second one under a name counts as unnamed.
        unique = [name if who.index(name) == number else "" for number, name in enumerate(who)]
        casts.append(list(zip(unique, own, strict=False)))
    return casts


def _are_unnamed_votes(answers: list[list[Any]], *, holds_votes: bool) -> bool:
    """No set of labels names one twice. A row of 0 and 1 for each label does, as do the tags of a text's words."""
    lists = [list(map(cell_text, own)) for own in answers if len(own) > 1]
    if 2 * sum(len(set(own)) < len(own) for own in lists) < max(1, sum(map(bool, answers))):
        return False
    is_even = Counter(map(len, lists)).most_common(1)[0][1] >= _NEARLY_ALL * len(lists)
    return holds_votes or (is_even and not {part for own in lists for part in own} <= {"0", "1", "True", "False"})
