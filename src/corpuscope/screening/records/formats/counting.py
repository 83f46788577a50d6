"""Refuse an export with too many records before any of them is parsed."""

import re

from corpuscope.core.files.limits import MAX_ROWS
from corpuscope.core.files.source import SourceFile
from corpuscope.core.tables.table import too_many_rows

_CHUNK = 1_000_000


def refuse_too_many(source: SourceFile, once_a_record: str) -> None:
    """`once_a_record` is a pattern that matches within a line. The text is never held whole."""
    if len(source.content) <= MAX_ROWS:
        return
    pattern, stream, count = re.compile(once_a_record, re.M), source.lines(), 0
    while chunk := stream.read(_CHUNK) + stream.readline():
        count += len(pattern.findall(chunk.replace("\ufeff", "")))
        if count > MAX_ROWS:
            raise too_many_rows(source.name)
