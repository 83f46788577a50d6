"""The ranked list as RIS, for reference managers."""

from collections.abc import Mapping, Sequence
from math import isnan
from typing import Any

from corpuscope.screening.records.fields.markup import without_tags
from corpuscope.screening.records.model import Fields
from corpuscope.screening.sheets.ris_tags import translated
from corpuscope.screening.sheets.tool_notes import without_decisions

_OWN_NOTE = "corpuscope: "
# ASReview reads only the first tag of each pair if any record has it, so one file must not mix them.
_USUAL_TAGS = {"T1": "TI", "A1": "AU"}


def ris_record(record: Mapping[str, Any], fields: Fields, *, was_ris: bool, decided: Sequence[str] = ()) -> str:
    """A record from RIS keeps its tags, and one from elsewhere gets the usual ones.

    `decided` holds the notes that state its decision. They replace any that another review left.
    """
    tags = _under_usual_tags(record, _one_author_a_line(fields)) if was_ris else translated(record, fields)
    kind = dict(tags).get("TY")
    tags = [(tag, value) for tag, value in tags if tag != "TY" and not value.startswith(_OWN_NOTE)]
    tags = [(tag, without_decisions(value) if decided else value) for tag, value in tags]
    if not any(tag == "ID" and value for tag, value in tags):
        tags.append(("ID", record["id"]))
    note = f"rank {record['rank']}; "
    note += "" if isnan(record["probability"]) else f"probability {record['probability']:.3f}; "
    note += record["decision"] or ("to read" if record["screen"] else "set aside")
    note += "" if record["has_abstract"] else "; no abstract"
    tags = [("TY", kind or "JOUR"), *tags, ("N1", _OWN_NOTE + note), *(("N1", text) for text in decided)]
    return "".join(f"{tag}  - {' '.join(value.split())}\r\n" for tag, value in tags if value) + "ER  - \r\n\r\n"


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
    return tags + [(tag, record[part]) for tag, part in parts.items() if tag not in dict(tags)]
