"""A stray cell far from the table. calamine lays out every empty cell up to it, so it is looked for first."""

import io
import re
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import reduce
from typing import IO
from xml.etree import ElementTree

from corpuscope.core.errors import InputError, quoted
from corpuscope.core.files.source import SourceFile

MAX_EMPTY_CELLS = 5_000_000  # each takes about 40 bytes
MAX_CELLS_PER_FILLED = 50  # a large table may have many gaps
_FILLED = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,7})"[^>/]*>\s*<(?!/)')
_DECLARED = re.compile(rb'dimension ref="\w+:([A-Z]{1,3})(\d{1,7})"')


def refuse_far_cells(source: SourceFile, sheets: Collection[str]) -> None:
    # What is not laid out as an xlsx file is left to calamine.
    with suppress(zipfile.BadZipFile, zlib.error, KeyError, ElementTree.ParseError):
        archive = zipfile.ZipFile(io.BytesIO(source.content))
        for sheet, member in _members(archive):
            if sheet in sheets and (cells := _far_cells(archive.open(member))):
                raise InputError(
                    f"{source.name}, sheet {quoted(sheet)}: the sheet is nearly empty, but reaches to "
                    f"{' and '.join(cells)}. Clear the cells outside the table, or save it as CSV."
                )


def _members(archive: zipfile.ZipFile) -> Iterator[tuple[str, str]]:
    book, links = (ElementTree.fromstring(archive.read(f"xl/{n}")) for n in ("workbook.xml", "_rels/workbook.xml.rels"))
    targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
    for sheet in book.iterfind(".//{*}sheet"):
        for target in (targets[value] for key, value in sheet.attrib.items() if key.endswith("}id")):
            yield sheet.attrib["name"], target[1:] if target.startswith("/") else f"xl/{target}"


def _far_cells(xml: IO[bytes]) -> list[str]:
    """The lowest and the rightmost cell, if they span too many empty ones."""
    filled, lowest, rightmost = 0, (b"A", b"1"), (b"A", b"1")
    chunk = b""
    while more := xml.read(1 << 22):
        chunk = chunk[-200:] + more  # a cell may lie across the cut
        if (declared := _DECLARED.search(chunk, 0, 4096)) and _area(declared[1], declared[2]) <= MAX_EMPTY_CELLS:
            return []
        cells = _FILLED.findall(chunk)
        filled += len(cells)
        lowest = max([lowest, *cells[-1:]], key=lambda cell: int(cell[1]))
        rightmost = max([rightmost, *cells], key=lambda cell: (len(cell[0]), cell[0]))
    if _area(rightmost[0], lowest[1]) <= max(MAX_EMPTY_CELLS, MAX_CELLS_PER_FILLED * filled):
        return []
    return list(dict.fromkeys(b"".join(cell).decode() for cell in (lowest, rightmost)))


def _area(column: bytes, row: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - 64, column, 0) * int(row)
