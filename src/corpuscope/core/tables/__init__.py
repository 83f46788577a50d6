"""The one table reader, for labelled text and for bibliographic records alike."""

from collections.abc import Collection

from corpuscope.core.files.source import SourceFile
from corpuscope.core.files.unsupported import refuse_web_page
from corpuscope.core.tables import delimited, json_rows, workbook
from corpuscope.core.tables.table import Table

COLUMNAR = (b"PAR1", b"ARROW1", b"\xff\xff\xff\xff")  # Parquet, Arrow's file format (also Feather) and its stream


def is_binary_table(source: SourceFile) -> bool:
    return source.content.startswith((*COLUMNAR, *workbook.SIGNATURES))


def read_table(source: SourceFile, known: Collection[str], sheet: str | None = None) -> Table:
    """Recognise the format by content. `known` holds the `column_key`s that mark the header row."""
    if source.content.startswith(COLUMNAR):
        from corpuscope.core.tables import arrow  # pyarrow is slow to import

        return arrow.read(source)
    if source.content.startswith(workbook.SIGNATURES):
        return workbook.read(source, known, sheet)
    refuse_web_page(source.name, source.head)
    table = json_rows.read(source, known) if json_rows.looks_like_json(source) else delimited.read(source, known)
    table.notes[:0] = source.notes
    return table
