"""A bibliographic record, whatever format it came in."""

import html
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import unquote

from corpuscope.read.source import Skipped

Fields = list[tuple[str, str]]  # as in the file: ordered, and a name may repeat

_NO_ABSTRACT = re.compile(
    r"\W*(no abstract( is)?( available)?|abstract (not |un)available|n/?a|nan|none|null)?\W*", re.I
)
_NOTICE = re.compile(r"(Copyright of |Copyright ©|©)", re.I)


@dataclass
class Record:
    place: str
    fields: Fields
    id: str = ""
    title: str = ""
    abstract: str = ""
    authors: str = ""  # joined with "; "
    year: str = ""
    journal: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    doi: str = ""
    pmid: str = ""


@dataclass
class RecordFile:
    name: str
    format: str
    encoding: str
    records: list[Record]
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def make_record(place: str, fields: Fields, names: Mapping[str, Sequence[str]]) -> Record:
    """`names` lists, for each part of a record, the fields that may hold it, best first."""
    by_name: dict[str, list[str]] = {}
    for name, value in fields:
        if value:
            by_name.setdefault(name, []).append(" ".join(value.split()))

    def every(part: str) -> list[str]:
        return [value for name in names.get(part, ()) for value in by_name.get(name, ())]

    def best(part: str) -> list[str]:
        return next((by_name[name] for name in names.get(part, ()) if name in by_name), [""])

    pages, last_page = best("pages")[0], best("last_page")[0]
    return Record(
        place,
        fields,
        id=best("id")[0],
        title=best("title")[0],
        abstract=_abstract(best("abstract")),
        authors="; ".join(best("authors")),
        year=_first_match(r"\b(?:1[5-9]|20)\d\d(?=\D|\d{4}\b|$)", every("year")),
        journal=best("journal")[0],
        volume=best("volume")[0],
        issue=best("issue")[0],
        pages=f"{pages}-{last_page}" if pages and last_page and "-" not in pages else pages,
        doi=_first_match(r"10\.\d{4,9}/\S+", [unquote(html.unescape(v)) for v in every("doi")]).rstrip(".,;").lower(),
        pmid=_first_match(r"(?<![\w.])[1-9]\d{0,8}$", every("pmid")),
    )


def _abstract(parts: list[str]) -> str:
    """EBSCO adds a second abstract that is a copyright notice, and Scopus a placeholder for none."""
    text = " ".join(part for index, part in enumerate(parts) if not (index and _NOTICE.match(part)))
    return "" if _NO_ABSTRACT.fullmatch(text) else text


def _first_match(pattern: str, values: list[str]) -> str:
    return next((match[0] for value in values if (match := re.search(pattern, value))), "")
