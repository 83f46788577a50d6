"""Exports of crowd platforms, with one row for each worker's answer."""

import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from corpuscope.audit.data.formats.tools import questions
from corpuscope.audit.data.formats.tools.flat import FlatRows
from corpuscope.audit.data.read.columns import USUAL_NAMES
from corpuscope.audit.data.read.model import Choices, FileReading
from corpuscope.core.errors import InputError, listing
from corpuscope.core.files.source import Skipped
from corpuscope.core.tables.table import Table, cell_text, column_key


class Platform(NamedTuple):
    """A column's names are joined by `|`. `inputs` and `answers` are patterns, whose group is the user's own name."""

    name: str
    task: str
    worker: str
    inputs: str
    answers: str
    refused: dict[str, str]  # for a column, a pattern of the cells that take a vote out
    why: str = "rejected"
    joins: str = ""


_USERS_OWN = r"(?!X?_|orig__)(.+)(?<!_gold)(?<!_gold_reason)"  # R puts an X before the underscore
CROWDFLOWER = Platform(
    "CrowdFlower",
    "_unit_id|X_unit_id",
    "_worker_id|X_worker_id",
    _USERS_OWN,
    _USERS_OWN,
    {"_tainted|X_tainted": "true|t|1"},
    "tainted",
    joins="\n",
)
MECHANICAL_TURK = Platform(
    "Mechanical Turk",
    "HITId",
    "WorkerId",
    r"Input\.(.+)",
    r"Answer\.(?!(?:comments?|feedback|submit\w*|taskAnswers)$)(.+)",
    {"AssignmentStatus": "rejected", "Reject": "(?!(na|nan|false)$).+"},
)
TOLOKA = Platform(
    "Toloka",
    "ASSIGNMENT:task_id",
    "ASSIGNMENT:worker_id",
    "INPUT:(.+)",
    "OUTPUT:(.+)",
    {"ASSIGNMENT:status": "rejected|skipped|expired", "ACCEPT:verdict": "-"},
)
_NOT_POTATOS = (
    r"(?!(?:instance_id|user|user_id|label_annotations|span_annotations|behavioral_data)(?:\.|$))(?:displayed_)?(.+)"
)
POTATO = Platform("Potato", "instance_id|id", "user_id|user", _NOT_POTATOS, _NOT_POTATOS, {})
TASK = "/task"  # starts the `item` of an answer to a platform's task
USERS = {"user", "userid", "username", "participant", "participantid", "judge", "judgeid", "contributorid"}


def flatten(table: Table, choices: Choices, *, labelled: bool) -> FlatRows | None:
    """None for a table that no platform wrote."""
    if (platform := _platform(table)) is None:
        return None
    task, worker = _column(table, platform.task), _column(table, platform.worker)
    if platform in (MECHANICAL_TURK, POTATO):
        table = questions.with_one_column_a_question(table, choices.label)
    inputs, answers = (_matching(table, pattern) for pattern in (platform.inputs, platform.answers))
    void = _refused(table, platform) if labelled else set()
    if inputs and answers:  # otherwise someone has renamed the columns
        asked = _answered(table, answers, task) if inputs == answers else answers
        shown = {column: name for column, name in inputs.items() if column not in asked}
        label = choices.label or _usual(asked, "label")
        label = label or (None if inputs == answers and _usual(shown, "label") else _only(asked))
        if labelled and asked and not label:  # or an input called `label` would be taken
            raise InputError(f"{table.name}: name the workers' answer with --label; candidates: {listing(asked, 30)}.")
        text = choices.text or _column(table, "displayed_text") or _usual(shown, "text") or _only(shown)
        document = choices.document or _usual(shown, "document")
        choices = replace(choices, text=text, label=label, document=document, id=choices.id or task)
        table = _with_only(table, {*inputs, *answers}, choices)
    return FlatRows(replace(table, format=platform.name), choices, task, worker, void, platform.joins)


def _with_only(table: Table, columns: set[str], choices: Choices) -> Table:
    """The platform's own columns would pass for ids, labels or groups. One that was chosen stays."""
    given = [value for value in vars(choices).values() if isinstance(value, str)]
    chosen = table.named({column_key(name) for value in given for name in (value, *value.split(","))})
    return replace(table, columns=[column for column in table.columns if column in columns or column in chosen])


def _platform(table: Table) -> Platform | None:
    """Two of its columns tell a platform, since people remove some before they share a file."""
    for platform in (CROWDFLOWER, MECHANICAL_TURK, TOLOKA):
        if sum(bool(_column(table, own)) for own in (platform.task, platform.worker, next(iter(platform.refused)))) > 1:
            return platform
    return POTATO if _is_potato(table) else None


def _is_potato(table: Table) -> bool:
    """Elsewhere a user is who wrote the text, and then no instance has two."""
    if "displayed_text" in table.columns and _column(table, POTATO.task):
        return True
    user = _column(table, POTATO.worker)
    return "instance_id" in table.columns and user is not None and _varies(table, user, within="instance_id")


def _varies(table: Table, column: str, *, within: str) -> bool:
    pairs = {(cell_text(cells.get(within)), cell_text(cells.get(column))) for _, cells in table.rows}
    return len(pairs) > len({task for task, _ in pairs})


def _answered(table: Table, columns: dict[str, str], task: str | None) -> dict[str, str]:
    """Where names do not tell answers from inputs: an answer has a gold column, or differs between workers."""
    return {
        column: name
        for column, name in columns.items()
        if (task and _varies(table, column, within=task) and column_key(name) not in USUAL_NAMES["text"][0])
        or any(cells.get(f"{column}_gold") for _, cells in table.rows)
    }


def _column(table: Table, names: str) -> str | None:
    return next((column for name in names.split("|") for column in table.named({column_key(name)})), None)


def _matching(table: Table, pattern: str) -> dict[str, str]:
    """Each column that fits, with the user's name for it."""
    found = (re.fullmatch(pattern, column, re.IGNORECASE) for column in table.columns)
    return {match[0]: match[match.lastindex or 0] for match in found if match}


def _usual(columns: dict[str, str], role: str) -> str | None:
    tiers = (
        {column: name for column, name in columns.items() if column_key(name) in tier} for tier in USUAL_NAMES[role]
    )
    return _only(next(filter(None, tiers), {}))


def _only(columns: dict[str, str]) -> str | None:
    return next(iter(columns)) if len(columns) == 1 else None


def _refused(table: Table, platform: Platform) -> set[str]:
    """The places of the answers that the requester or the platform threw out, which the table then accounts for."""
    marks = {column: cell for name, cell in platform.refused.items() if (column := _column(table, name))}
    places = [
        place
        for place, cells in table.rows
        if any(re.fullmatch(f"(?is){cell}", cell_text(cells.get(column))) for column, cell in marks.items())
    ]
    if places:
        table.skipped += [Skipped(table.name, place, f"a {platform.why} vote") for place in places]
        table.notes.append(f"{table.name}: {len(places):,} {platform.why} votes were left out (first: {places[0]}).")
    return set(places)


def voters(table: Table, text: str, id: str | None) -> str | None:
    """A column of users, if they labelled the texts and did not write them.

    Then most texts come once from each of several users, or an id that comes again has the same text.
    """
    for column in table.named(USERS):
        rows = {tuple(cell_text(cells.get(c or "")) for c in (text, id, column)) for _, cells in table.rows}
        pairs = {(text, user) for text, _, user in rows}
        shared = sum(count for count in Counter(text for text, _ in pairs).values() if count > 1)
        with_id = len(rows) - len({row[:2] for row in rows}) if id else 0
        if len(pairs) >= 0.9 * len(table.rows) and (
            2 * shared > len(table.rows) or 2 * with_id > len(rows) - len({row[1] for row in rows})
        ):
            return column
    return None


def drop_repeats(readings: list[FileReading]) -> None:
    """A worker has one vote on a task: the first, since a test question comes again after its answer was shown."""
    seen = set()
    for reading in readings:
        repeats = []
        for number, answer in enumerate(reading.annotations):
            if answer.item[0] == TASK and answer.annotator and answer.labels:
                if (answer.item, answer.annotator) in seen:
                    reading.annotations[number] = answer._replace(labels=())
                    repeats.append(Skipped(answer.file, answer.place, "the worker has answered this task before"))
                seen.add((answer.item, answer.annotator))
        if repeats:
            reading.skipped += repeats
            reading.notes.append(
                f"{reading.name}: {len(repeats):,} rows repeat a worker's task (first: {repeats[0].place}). "
                "Each worker's first answer is their vote."
            )
