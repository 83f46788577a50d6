"""EndNote XML."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from corpuscope.errors import InputError
from corpuscope.read.records.model import RecordFile, make_record
from corpuscope.read.source import SourceFile

NAMES = {
    "id": ["rec-number"],
    "title": ["title"],
    "abstract": ["abstract"],
    "authors": ["authors"],
    "year": ["year", "date"],
    "journal": ["secondary-title", "full-title"],
    "volume": ["volume"],
    "issue": ["number", "issue"],
    "pages": ["pages"],
    "doi": ["electronic-resource-num"],
}


def recognise(text: str) -> bool:
    return re.match(r"\s*<(\?xml|xml|records|!--|!DOCTYPE|html)", text, re.I) is not None


def read(source: SourceFile) -> RecordFile:
    try:
        root = fromstring(source.text.lstrip())
    except (ParseError, DefusedXmlException) as error:
        raise InputError(f"{source.name}: the XML is malformed or cut short ({error}). Export it again.") from None
    records = [
        make_record(f"record {number}", list(_leaves(element)), NAMES)
        for number, element in enumerate(root.iterfind(".//{*}record"), start=1)
    ]
    if not records:
        raise InputError(f"{source.name}: no EndNote records in this XML. Export it as RIS or EndNote XML.")
    return RecordFile(source.name, "EndNote XML", source.encoding, records)


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _leaves(parent: Element) -> Iterator[tuple[str, str]]:
    for element in parent:
        if any(_name(child) not in ("style", "i", "b", "sub", "sup") for child in element):
            yield from _leaves(element)
        elif text := "".join(element.itertext()).strip():
            # Editors are `author` elements too; the parent's name tells them apart.
            yield _name(parent if _name(element) == "author" else element), text
