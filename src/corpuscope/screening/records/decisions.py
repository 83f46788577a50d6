"""The decisions in a history file: in a column, or in the notes that Rayyan and ASReview leave."""

from collections import defaultdict
from dataclasses import replace
from itertools import islice

from corpuscope.core.errors import InputError, listing, quoted, spans
from corpuscope.core.files.spreadsheet_text import unguard
from corpuscope.core.spelling import label_key
from corpuscope.core.tables.table import column_key
from corpuscope.screening.records.formats.services import asreview_project
from corpuscope.screening.records.model import Record, RecordFile
from corpuscope.screening.records.votes import WORDS, Decision, RecordVote, Votes, asreview_votes, outcome, rayyan_votes

MOST_WORDS = 50  # with more, it is hardly a column of decisions
ASREVIEW_NAMES = {"included", "labelincluded", "finalincluded", "asreviewlabel"}
USUAL_NAMES = ASREVIEW_NAMES | {"include", "label", "decision", "relevant", "inclusion", "screeningdecision"}
DETAILS = {
    "screener": {"screener", "reviewer", "asreviewusername"},
    "reason": {"reason", "exclusionreason", "reasonforexclusion"},
    "note": {"note", "asreviewnote", "exportednotes1"},
}


def parse_vote(value: str, where: str) -> Decision | None:
    """None for an empty cell, or a word such as `unread`."""
    key = label_key(value)
    if key not in WORDS:
        raise InputError(
            f"{where}: {quoted(value)} is not a decision. Use 1/0, yes/no or include/exclude, and leave an unread "
            "record blank."
        )
    return WORDS[key]


def read_votes(file: RecordFile, label: str | None) -> list[Votes]:
    """Each record's votes. `label` names the field that holds them, or one field for each screener."""
    names = list(dict.fromkeys(name for record in file.records for name, _ in record.fields))
    if file.format == asreview_project.FORMAT:  # what its imported file says is not the project's decision
        names, label = [asreview_project.LABEL, asreview_project.NOTE], asreview_project.LABEL
    columns = _decision_fields(file, names, label)
    has_decisions = any(value for record in file.records for name, value in record.fields if name in columns)
    if (label or not has_decisions) and (votes := _from_notes(file, columns if label else names)):
        return votes
    if not columns:
        raise _unclear(file, names)
    details = {part: next((n for n in names if column_key(n) in keys), "") for part, keys in DETAILS.items()}
    _refuse_unknown_words(file, columns)
    by_column = [_from_column(file, column, details, named=bool(label) and len(columns) > 1) for column in columns]
    cast = [tuple(filter(None, votes)) for votes in zip(*by_column, strict=True)]
    if label:
        return cast
    _refuse_contradiction(file, columns, cast)
    # In corpuscope's own list, the exports' notes are another review's.
    noted = _from_notes(file, [name for name in names if not name.startswith("source:")]) or [()] * len(cast)
    return [votes[:1] or from_notes for votes, from_notes in zip(cast, noted, strict=True)]


def _refuse_contradiction(file: RecordFile, columns: list[str], cast: list[Votes]) -> None:
    clashes = [r for r, votes in zip(file.records, cast, strict=True) if len({outcome((v,)) for v in votes}) > 1]
    if clashes:
        raise InputError(
            f"{_where(file, clashes[0])}: the columns {listing(columns)} contradict each other ({len(clashes):,} in "
            f"all). Correct them, or say which counts with {' or '.join(f'--label {name}' for name in columns)}."
        )


def _decision_fields(file: RecordFile, names: list[str], label: str | None) -> list[str]:
    if label in names:
        return [label]
    whole = [name for name in names if column_key(name) in ({column_key(label)} if label else USUAL_NAMES)]
    others = [name for name in whole if name != "decision"]
    if "decision" in whole and set(others) <= {"asreview_label", "included" if "stamp" in names else ""}:
        return ["decision", *others]  # corpuscope's own list, which may have been through ASReview
    if len(whole) > 1:
        raise _unclear(file, whole)
    if whole or not label:
        return whole
    if "," not in label:
        raise _unclear(file, names)
    return [column for part in label.split(",") for column in _decision_fields(file, names, part.strip())]


def _from_notes(file: RecordFile, names: list[str]) -> list[Votes]:
    """Empty where no record has a tool's note. Rayyan leaves an unread record without one."""
    records = [replace(record, fields=[f for f in record.fields if f[0] in names]) for record in file.records]
    found = [_noted(file, record) for record in records]
    return [votes or () for votes in found] if any(votes is not None for votes in found) else []


def _noted(file: RecordFile, record: Record) -> Votes | None:
    """Where both tools have a decision, Rayyan's says more. If ASReview's differs, it is one more screener's."""
    try:
        rayyan, asreview = rayyan_votes(record), asreview_votes(record)
    except ValueError as error:
        raise InputError(
            f"{_where(file, record)}: Rayyan's decisions {quoted(error)} cannot be read. Export it again."
        ) from None
    if rayyan and asreview and outcome(rayyan) != outcome(asreview):
        return (*rayyan, asreview[0]._replace(screener="ASReview"))
    return rayyan or (rayyan if asreview is None else asreview)


def _refuse_unknown_words(file: RecordFile, columns: list[str]) -> None:
    """All of them in one line, where there are several."""
    places = defaultdict(list)
    for record in file.records:
        for name, value in record.fields:
            if name in columns and label_key(value) not in (*WORDS, "-1"):
                places[quoted(value)].append(record.place)
    if sum(map(len, places.values())) > 1:
        parts = [f"{value} in {spans(where)}" for value, where in islice(places.items(), MOST_WORDS)]
        parts += [f"and {len(places) - MOST_WORDS:,} other values"] if len(places) > MOST_WORDS else []
        raise InputError(
            f"{file.name}: each of these is not a decision: {'; '.join(parts)}. Use 1/0, yes/no or include/exclude, "
            "and leave an unread record blank."
        )


def _from_column(file: RecordFile, column: str, details: dict[str, str], *, named: bool) -> list[RecordVote | None]:
    rows = [dict(record.fields) for record in file.records]
    keys = [label_key(row.get(column, "")) for row in rows]
    # ASReview writes -1 for unseen beside 0 for irrelevant. Elsewhere -1 may be an exclusion, and is refused.
    unseen = "-1" if column_key(column) in ASREVIEW_NAMES and "0" in keys else ""
    votes = []
    for record, row, key in zip(file.records, rows, keys, strict=True):
        decision = None if key == unseen else parse_vote(row.get(column, ""), _where(file, record))
        screener, reason, note = (unguard(row.get(name, "")) for name in details.values())
        votes.append(RecordVote(decision, column if named else screener, reason, note) if decision else None)
    return votes


def _where(file: RecordFile, record: Record) -> str:
    return f"{file.name}, {record.place} ({quoted(record.title, 40)})"


def _unclear(file: RecordFile, candidates: list[str]) -> InputError:
    return InputError(
        f"{file.name}: cannot tell which field holds the decision. Name it with --label, or use "
        f"--included and --excluded; candidates: {listing(candidates, 30)}."
    )
