"""RIS, MEDLINE and Web of Science plain text: lines of tag and value.

One small parser serves all three. The usual libraries drop records without a word (after a byte-order
mark, or when a file is cut short), and no record may be lost silently.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from corpuscope.errors import InputError
from corpuscope.read.records.model import Fields, RecordFile, make_record
from corpuscope.read.source import SourceFile


@dataclass(frozen=True)
class Dialect:
    name: str
    line: re.Pattern[str]
    start: str
    end: str | None
    names: dict[str, list[str]]
    one_per_line: tuple[str, ...] = ()  # tags whose continuation lines are further values


RIS = Dialect(
    "RIS",
    re.compile(r"([A-Z][A-Z0-9])\s{1,2}[-–—](?:\s+(.*)|)$"),
    "TY",
    "ER",
    {
        "id": ["ID"],
        "title": ["TI", "T1", "CT", "BT"],
        "abstract": ["AB", "N2"],
        "authors": ["AU", "A1"],
        "year": ["PY", "Y1", "DA"],
        "journal": ["JF", "T2", "JO", "JA", "J2"],
        "volume": ["VL"],
        "issue": ["IS"],
        "pages": ["SP"],
        "last_page": ["EP"],
        "doi": ["DO", "DI", "M3"],
        "pmid": ["PM"],
    },
    ("KW",),
)
MEDLINE = Dialect(
    "MEDLINE",
    re.compile(r"(?=.{4}-)([A-Z][A-Z0-9]{1,3}) *-(?: (.*)|)$"),
    "PMID",
    None,
    {
        "id": ["PMID"],
        "title": ["TI", "BTI", "TT"],
        "abstract": ["AB", "OAB"],
        "authors": ["FAU", "AU", "CN"],
        "year": ["DP"],
        "journal": ["JT", "TA"],
        "volume": ["VI"],
        "issue": ["IP"],
        "pages": ["PG"],
        "doi": ["LID", "AID"],
        "pmid": ["PMID"],
    },
)
WEB_OF_SCIENCE = Dialect(
    "Web of Science",
    re.compile(r"([A-Z][A-Z0-9])(?: (.*)|)$"),
    "PT",
    "ER",
    {
        "id": ["UT"],
        "title": ["TI"],
        "abstract": ["AB"],
        "authors": ["AU", "AF"],
        "year": ["PY", "EA"],
        "journal": ["SO"],
        "volume": ["VL"],
        "issue": ["IS"],
        "pages": ["BP", "AR"],
        "last_page": ["EP"],
        "doi": ["DI"],
        "pmid": ["PM"],
    },
    ("AU", "AF", "CR", "C1"),
)
_OPENINGS = {r"^ *TY {1,2}- ": RIS, r"^PMID- ": MEDLINE, r"^PT [A-Z]\s*\n[A-Z][A-Z0-9] ": WEB_OF_SCIENCE}


def recognise(text: str) -> Dialect | None:
    found = [
        (match.start(), d) for pattern, d in _OPENINGS.items() if (match := re.search(pattern, text[:20_000], re.M))
    ]
    return min(found, key=lambda pair: pair[0])[1] if found else None


def read(source: SourceFile, dialect: Dialect) -> RecordFile:
    records = [make_record(place, fields, dialect.names) for place, fields in _records(source, dialect)]
    # MEDLINE has no end tag. PubMed closes each record with its source line, so a file whose other
    # records have one was cut short if its last has none.
    closed = [any(tag == "SO" for tag, _ in record.fields) for record in records]
    is_book = any(tag == "BTI" for tag, _ in records[-1].fields) if records else False
    if dialect is MEDLINE and any(closed) and not closed[-1] and not is_book:
        raise _unfinished(source, records[-1].place, "SO")
    return RecordFile(source.name, dialect.name, source.encoding, records)


def _records(source: SourceFile, dialect: Dialect) -> Iterator[tuple[str, Fields]]:
    fields: Fields = []
    place, count = "", 0
    for number, line in enumerate(source.text.split("\n"), start=1):
        match = dialect.line.match(line.strip() if dialect is RIS else line.rstrip())
        tag, value = (match[1], (match[2] or "").strip()) if match else (None, line.strip())
        if tag == dialect.start:
            if fields and dialect.end:
                raise _unfinished(source, place, dialect.end)
            if fields:
                yield place, fields
            count += 1
            place, fields = f"record {count} (line {number})", [(dialect.start, value)]
        elif not fields:  # between records, where databases print counters and links
            if tag in dialect.names["title"] or (tag and tag == dialect.end):
                raise InputError(
                    f"{source.name}, line {number}: a record without its {dialect.start} line. Export the file again."
                )
        elif tag and tag == dialect.end:
            yield place, fields
            fields = []
        elif tag or (value and fields[-1][0] in dialect.one_per_line):
            fields.append((tag or fields[-1][0], value))
        elif value:
            fields[-1] = (fields[-1][0], f"{fields[-1][1]} {value}".strip())
    if fields and dialect.end:
        raise _unfinished(source, place, dialect.end)
    if fields:
        yield place, fields


def _unfinished(source: SourceFile, place: str, tag: str) -> InputError:
    return InputError(
        f"{source.name}, {place}: the record has no closing {tag} line; it is cut short. Export it again."
    )
