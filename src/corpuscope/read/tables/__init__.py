"""The one table reader, for labelled text and for bibliographic records alike."""

from collections.abc import Collection

from corpuscope.read.source import SourceFile
from corpuscope.read.tables import delimited, json_rows, workbook
from corpuscope.read.tables.table import Table


def is_binary_table(source: SourceFile) -> bool:
    return source.content.startswith((b"PAR1", *workbook.SIGNATURES))


def read_table(source: SourceFile, known: Collection[str], sheet: str | None = None) -> Table:
    """Recognise the format by content. `known` holds the `column_key`s that mark the header row."""
    if source.content.startswith(b"PAR1"):
        from corpuscope.read.tables import parquet  # pyarrow is slow to import

        return parquet.read(source)
    if source.content.startswith(workbook.SIGNATURES):
        return workbook.read(source, known, sheet)
    if json_rows.looks_like_json(source):
        return json_rows.read(source)
    return delimited.read(source, known)
