"""BibTeX."""

import logging
import re
from collections.abc import Iterator, Mapping

import bibtexparser
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.model import Entry, ParsingFailedBlock, String

from corpuscope.core.errors import InputError
from corpuscope.core.files.limits import MAX_FIELD_CHARACTERS
from corpuscope.core.files.source import SourceFile
from corpuscope.screening.records.fields.markup import from_latex, without_braces
from corpuscope.screening.records.formats.counting import refuse_too_many
from corpuscope.screening.records.model import Fields, RecordFile, make_record

NAMES = {
    "id": ["citation key"],
    "title": ["title"],
    "abstract": ["abstract"],
    "authors": ["author", "editor"],
    "year": ["year", "date"],
    "journal": ["journal", "journaltitle", "booktitle"],
    "volume": ["volume"],
    "issue": ["number", "issue"],
    "pages": ["pages", "art_number", "article-number"],
    "doi": ["doi"],
    "pmid": ["pmid", "pubmed_id", "pubmed-id", "pubmedid"],
    "note": ["note"],
    "link": ["url"],
}
_VERBATIM = ("url", "doi", "file", "pages")
_INHERITED = ("year", "date", "booktitle", "journal", "journaltitle", "volume", "number", "series", "publisher")
_OPENING = re.compile(r"^[ \t]*@(?:\w+\s*[{(][^\n]*,\s*|(?i:string)\s*[{(]\s*)[\w-]+\s*=", re.M)
_ENTRY = r"(?:^|[})])[ \t]*@(?!(?i:string|comment|preamble)\b)\w+[ \t]*[{(]"
# An entry or a field behind percent signs. Any other line that starts with one may be the middle of an abstract.
_COMMENTED = re.compile(r"""^[ \t]*%(?:.*@\w+\s*[{(]|[% \t]*[\w-]+ *= *(?:[{"]|\w+,?$)).*(?:\n[ \t]*%.*)*""", re.M)


def recognise(text: str) -> int | None:
    """Where the first entry opens."""
    found = _OPENING.search(text[:20_000])
    return found.start() if found else None


def read(source: SourceFile) -> RecordFile:
    refuse_too_many(source, _ENTRY)
    entries = list(_entries(source))
    by_key = {fields[0][1].lower(): fields for _, fields in entries}
    records = [make_record(place, fields + _inherited(fields, by_key), NAMES) for place, fields in entries]
    return RecordFile(source.name, "BibTeX", source.encoding, records)


def _entries(source: SourceFile) -> Iterator[tuple[str, Fields]]:
    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # each failure is handled below
    text = _COMMENTED.sub(lambda found: "\n" * found[0].count("\n"), source.text)
    macros: dict[str, str] = {}
    count = 0
    for block in bibtexparser.parse_string(text, parse_stack=[]).blocks:
        place = f"record {count + 1} (line {(block.start_line or 0) + 1})"
        # A repeated key or field makes the parser set a sound entry aside.
        while isinstance(block, ParsingFailedBlock):
            if block.ignore_error_block is None:
                raise InputError(f"{source.name}, {place}: the entry is malformed or cut short. Export it again.")
            block = block.ignore_error_block
        if isinstance(block, String):
            macros[block.key.lower()] = _expanded(block.value, macros)
        elif isinstance(block, Entry):
            count += 1
            # The parser takes a comment between two fields for the start of the second one's name.
            raw = [(field.key.rpartition("\n")[2].strip().lower(), str(field.value)) for field in block.fields]
            fields = [(name, _plain(name, _expanded(value, macros))) for name, value in raw]
            yield place, [("citation key", block.key), ("entry type", block.entry_type), *fields]


def _expanded(value: str, macros: Mapping[str, str]) -> str:
    """A value is a macro, a number, or text in braces or quotes, or several of these joined by `#`."""
    cuts, depth, quoted = [-1], 0, False
    for mark in re.finditer(r'(?<!\\)[{}"#]', value) if "#" in value else ():
        depth += (mark[0] == "{") - (mark[0] == "}")
        quoted ^= mark[0] == '"' and not depth
        if mark[0] == "#" and not depth and not quoted:
            cuts.append(mark.start())
    parts = (value[start + 1 : end].strip() for start, end in zip(cuts, [*cuts[1:], None], strict=True))
    whole = "".join(p[1:-1] if p[:1] + p[-1:] in ("{}", '""') else macros.get(p.lower(), p) for p in parts)
    return whole[: MAX_FIELD_CHARACTERS + 1]  # macros can double a text again and again


def _inherited(fields: Fields, by_key: Mapping[str, Fields]) -> Fields:
    """What an entry takes from the book or the proceedings that its `crossref` names."""
    own = dict(fields)
    parent = dict(by_key.get(own["crossref"].lower(), ())) if "crossref" in own else {}
    parent.setdefault("booktitle", parent.get("title", ""))
    return [(name, parent[name]) for name in _INHERITED if parent.get(name) and not own.get(name)]


def _plain(name: str, value: str) -> str:
    if name in NAMES["authors"]:
        return "; ".join(from_latex(person).strip() for person in split_multiple_persons_names(value))
    if "RAYYAN-" in value:  # its braces and quotes are Rayyan's own
        return value.strip()
    return (without_braces(value) if name in _VERBATIM else from_latex(value)).strip()
