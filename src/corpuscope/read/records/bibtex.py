"""BibTeX."""

import logging
import re
import unicodedata

import bibtexparser
from bibtexparser.model import Entry, ParsingFailedBlock

from corpuscope.errors import InputError
from corpuscope.read.records.model import Record, RecordFile, make_record
from corpuscope.read.source import SourceFile

NAMES = {
    "id": ["citation key"],
    "title": ["title"],
    "abstract": ["abstract"],
    "authors": ["author", "editor"],
    "year": ["year", "date"],
    "journal": ["journal", "journaltitle", "booktitle"],
    "volume": ["volume"],
    "issue": ["number", "issue"],
    "pages": ["pages"],
    "doi": ["doi"],
    "pmid": ["pmid", "pubmed_id"],
}
_ACCENTS = dict(zip("\"'`^~=.", "\u0308\u0301\u0300\u0302\u0303\u0304\u0307", strict=True))


def recognise(text: str) -> bool:
    return re.search(r"^\s*@\w+\s*\{[^\n]*,\s*[\w-]+\s*=", text[:20_000], re.M) is not None


def read(source: SourceFile) -> RecordFile:
    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # each failure is handled below
    records: list[Record] = []
    for block in bibtexparser.parse_string(source.text).blocks:
        place = f"record {len(records) + 1} (line {(block.start_line or 0) + 1})"
        # A repeated key or field makes the parser set a sound entry aside.
        while isinstance(block, ParsingFailedBlock):
            if block.ignore_error_block is None:
                raise InputError(f"{source.name}, {place}: the entry is malformed or cut short. Export it again.")
            block = block.ignore_error_block
        if isinstance(block, Entry):
            fields = [(field.key.lower(), _plain(str(field.value))) for field in block.fields]
            record = make_record(place, [("citation key", block.key), ("entry type", block.entry_type), *fields], NAMES)
            record.authors, record.pages = (
                record.authors.replace(" and ", "; "),
                record.pages.replace("--", "-"),
            )
            records.append(record)
    return RecordFile(source.name, "BibTeX", source.encoding, records)


def _plain(value: str) -> str:
    """Drop braces and undo the usual escapes. A full LaTeX reading would take `50% of` for a comment."""
    if len(value) > 1 and value[0] == value[-1] == '"':
        value = value[1:-1]
    value = re.sub(r"\\([\"'`^~=.])\{?([A-Za-z])", lambda match: match[2] + _ACCENTS[match[1]], value)
    return unicodedata.normalize("NFC", re.sub(r"\\([&%$#_{}])|[{}]", r"\1", value)).strip()
