"""The ranked list as RIS, for reference managers."""

from collections.abc import Mapping, Sequence
from math import isnan
from typing import Any

from corpuscope.screening.records.fields.markup import without_tags
from corpuscope.screening.records.model import PARTS, Fields
from corpuscope.screening.sheets.ris_tags import citation_tags, translated
from corpuscope.screening.sheets.tool_notes import without_decisions

_OWN_NOTE = "corpuscope: "
# ASReview reads only the first tag of each pair if any record has it, so one file must not mix them.
_USUAL_TAGS = {"T1": "TI", "A1": "AU"}


def tags_of(record: Mapping[str, Any], fields: Fields, *, was_ris: bool, is_decided: bool = False) -> Fields:
    """A record from RIS keeps its tags, and one from elsewhere gets the usual ones. Ours replace another review's
    marks.
    """
    tags = _under_usual_tags(record, _one_author_a_line(fields)) if was_ris else translated(record, fields)
    kind = dict(tags).get("TY")
    tags = [(tag, value) for tag, value in tags if tag != "TY" and not value.startswith(_OWN_NOTE)]
    tags = [(tag, without_decisions(value) if is_decided else value) for tag, value in tags]
    has_id = any(tag == "ID" and value for tag, value in tags)
    return [("TY", kind or "JOUR"), *tags, *[("ID", record["id"])] * (not has_id)]


def ris_text(tags: Fields) -> str:
    return "".join(f"{tag}  - {' '.join(value.split())}\r\n" for tag, value in tags if value) + "ER  - \r\n\r\n"


def ris_record(
    record: Mapping[str, Any],
    fields: Fields,
    *,
    was_ris: bool,
    decided: Sequence[str] = (),
    own: Mapping[str, str] | None = None,
) -> str:
    """`decided` holds the notes that state its decision, and `own` the screeners' own columns."""
    note = f"rank {record['rank']}; "
    note += "" if isnan(record["probability"]) else f"probability {record['probability']:.3f}; "
    note += record["decision"] or ("to read" if record["screen"] else "set aside")
    note += "" if record["has_abstract"] else "; no abstract"
    note += f"; {record['retracted']}" if record.get("retracted") else ""
    notes = [_OWN_NOTE + note, *decided, *(f"{name}: {cell}" for name, cell in (own or {}).items() if cell)]
    return ris_text([*tags_of(record, fields, was_ris=was_ris, is_decided=bool(decided)), *(("N1", n) for n in notes)])


def _one_author_a_line(fields: Fields) -> Fields:
    return [
        (tag, part)
        for tag, value in fields
        for part in (without_tags(value).split(";") if tag in ("AU", "A1") else [value])
        if part.strip()
    ]


def _under_usual_tags(record: Mapping[str, Any], fields: Fields) -> Fields:
    """The whole abstract stands in one AB, since other tools read no second one."""
    present = {tag for tag, value in fields if value}
    renamed = {tag: usual for tag, usual in _USUAL_TAGS.items() if usual not in present}
    tags = [(renamed.get(tag, tag), value) for tag, value in fields if value and tag not in ("AB", "N2")]
    parts = {"TI": "title", "AB": "abstract", "PY": "year", "DO": "doi"}
    tags += [(tag, record[part]) for tag, part in parts.items() if tag not in dict(tags)]
    filled = {part: record[part] if part in record.get("filled", "").split() else "" for part in ("id", *PARTS)}
    return tags + [(tag, value) for tag, value in citation_tags(filled, "JO") if value and tag not in parts]
