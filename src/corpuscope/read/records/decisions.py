"""Screening decisions, as people and tools write them."""

from corpuscope.errors import InputError, listing, quoted
from corpuscope.read.labelled.spelling import label_key
from corpuscope.read.records.model import Record, RecordFile
from corpuscope.read.tables.table import column_key

INCLUDED = {
    "1",
    "yes",
    "y",
    "true",
    "included",
    "include",
    "in",
    "i",
    "relevant",
    "accept",
    "accepted",
    "wahr",
    "ja",
}
EXCLUDED = {
    "0",
    "no",
    "n",
    "false",
    "excluded",
    "exclude",
    "out",
    "e",
    "irrelevant",
    "not relevant",
    "reject",
}
EXCLUDED |= {"rejected", "not included", "falsch", "nein"}
USUAL_NAMES = {
    "included",
    "include",
    "labelincluded",
    "label",
    "decision",
    "relevant",
    "inclusion",
    "finalincluded",
}
USUAL_NAMES |= {"asreviewlabel", "screeningdecision"}
_ASREVIEW_NOTES = {"ASReview_relevant": "1", "ASReview_irrelevant": "0"}


def parse_decision(value: str, where: str) -> bool | None:
    """True for an inclusion, False for an exclusion, None for an empty cell."""
    key = label_key(value)
    if key and key not in INCLUDED | EXCLUDED:
        raise InputError(f"{where}: {quoted(value)} is not a decision. Use 1/0, yes/no or included/excluded.")
    return key in INCLUDED if key else None


def read_decisions(file: RecordFile, label: str | None) -> list[bool]:
    """The decision on each record of a history file. Every record must have one."""
    name = _decision_field(file, label)
    decisions = []
    for record in file.records:
        value = _asreview_note(record) if name is None else dict(record.fields).get(name, "")
        where = f"{file.name}, {record.place} ({quoted(record.title, 40)})"
        decision = parse_decision(value, where)
        if decision is None:
            raise InputError(f"{where}: no decision. Enter one, or move the record to the candidates.")
        decisions.append(decision)
    return decisions


def _decision_field(file: RecordFile, label: str | None) -> str | None:
    names = list(dict.fromkeys(name for record in file.records for name, _ in record.fields))
    if label in names:
        return label
    wanted = {column_key(label)} if label else USUAL_NAMES
    candidates = [name for name in names if column_key(name) in wanted]
    if len(candidates) == 1:
        return candidates[0]
    if not candidates and not label and any(map(_asreview_note, file.records)):
        return None
    raise InputError(
        f"{file.name}: cannot tell which field holds the decision. Name it with --label, or use "
        f"--included and --excluded; candidates: {listing(candidates or names, 30)}."
    )


def _asreview_note(record: Record) -> str:
    return next((_ASREVIEW_NOTES[value] for _, value in record.fields if value in _ASREVIEW_NOTES), "")
