"""Formats made of lines of tag and value, such as RIS.

One small parser serves them all. The usual libraries drop records without a word (after a byte-order
mark, or when a file is cut short), and no record may be lost silently.
"""

import re
from collections.abc import Iterator

from corpuscope.core.errors import InputError
from corpuscope.core.files.limits import MAX_FIELD_CHARACTERS
from corpuscope.core.files.source import SourceFile
from corpuscope.core.tables.table import field_too_long
from corpuscope.screening.records.formats.counting import refuse_too_many
from corpuscope.screening.records.formats.dialects import ENDNOTE, MEDLINE, RIS, TAGGED, Dialect
from corpuscope.screening.records.model import Fields, RecordFile, make_record

# Web of Science's RIS lacks some line ends, such as the one before the accession number.
_FROM_WEB_OF_SCIENCE = re.compile(r"AN  - [A-Z]+:\w")
_JOINED_TAG = re.compile(r"(?<=\S)(?=(?:AN|AD|C3|WE|FU|FX|PU|PI|PA|SN|J9|JI|N1|DO|VL|IS|SP|EP|DA|PY|KW|LA|ER)  - )")


def recognise(text: str) -> tuple[int, Dialect] | None:
    """Where the first record opens, and in which dialect."""
    found = [(match.start(), dialect) for dialect in TAGGED if (match := dialect.opening.search(text[:20_000]))]
    return min(found, key=lambda pair: pair[0], default=None)


def read(source: SourceFile, dialect: Dialect) -> RecordFile:
    refuse_too_many(source, rf"^ *{dialect.start}\b" + (r"\s{1,2}[-–—]" if dialect is RIS else ""))
    split = _at_semicolons if dialect.joins_authors else None
    records = [make_record(place, fields, dialect.names, split) for place, fields in _records(source, dialect)]
    # MEDLINE has no end tag. PubMed closes each record with its source line, so a file whose other
    # records have one was cut short if its last has none.
    closed = [any(tag == "SO" for tag, _ in record.fields) for record in records]
    is_book = any(tag == "BTI" for tag, _ in records[-1].fields) if records else False
    if dialect is MEDLINE and any(closed) and not closed[-1] and not is_book:
        raise _unfinished(source, records[-1].place, "SO")
    return RecordFile(source.name, dialect.name, source.encoding, records)


def _at_semicolons(line: str) -> list[str]:
    return [name for name in map(str.strip, re.split("[;；]", line)) if name]


def _lines(source: SourceFile, dialect: Dialect) -> Iterator[tuple[int, str | None, str]]:
    """Each line's number, its tag if it has one, and its value."""
    joins_lines = dialect is RIS and _FROM_WEB_OF_SCIENCE.search(source.text)
    for number, whole in enumerate(source.text.split("\n"), start=1):
        if len(whole) > 2 * MAX_FIELD_CHARACTERS:
            raise field_too_long(source.name, f"line {number}")
        for line in _JOINED_TAG.split(whole) if joins_lines and whole.count("  - ") > 1 else [whole]:
            match = dialect.line.match(line.strip() if dialect is RIS else line.rstrip())
            yield (number, match[1], (match[2] or "").strip()) if match else (number, None, line.strip())


def _opens_endnote_record(tag: str, fields: Fields, *, after_gap: bool) -> bool:
    """Some publishers put the title or the authors before the type, so a tag that comes again marks the next record."""
    if not fields:
        return tag in ("%0", "%T", "%A")
    first = fields[0][0]
    if tag not in ("%0", "%T", first):
        return False
    seen = {name for name, _ in fields}
    return tag in seen and (tag == "%0" or tag == first == "%T" or (after_gap and "%T" in seen))


def _records(source: SourceFile, dialect: Dialect) -> Iterator[tuple[str, Fields]]:
    fields: Fields = []
    place, count, after_gap = "", 0, False
    for number, tag, value in _lines(source, dialect):
        is_loose = tag and dialect is ENDNOTE
        opens = _opens_endnote_record(str(tag), fields, after_gap=after_gap) if is_loose else tag == dialect.start
        after_gap = not (tag or value)
        if tag and opens:
            if fields and dialect.end:
                raise _unfinished(source, place, dialect.end)
            if fields:
                yield place, fields
            count += 1
            place, fields = f"record {count} (line {number})", [(tag, value)]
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
        elif value and not re.fullmatch(r"<\d+\. ?>", value):  # Ovid's counter before the next record
            fields[-1] = (fields[-1][0], f"{fields[-1][1]} {value}".strip())
            if len(fields[-1][1]) > MAX_FIELD_CHARACTERS:
                raise field_too_long(source.name, place)
    if fields and dialect.end:
        raise _unfinished(source, place, dialect.end)
    if fields:
        yield place, fields


def _unfinished(source: SourceFile, place: str, tag: str) -> InputError:
    return InputError(
        f"{source.name}, {place}: the record has no closing {tag} line; it is cut short. Export it again."
    )
