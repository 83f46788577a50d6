"""Records from CSV, TSV, workbooks and JSON."""

from dataclasses import replace

from corpuscope.core.errors import InputError, listing
from corpuscope.core.files.source import Skipped, SourceFile
from corpuscope.core.tables import is_binary_table, read_table, workbook
from corpuscope.core.tables.table import Table, cell_text, column_key
from corpuscope.screening.records.fields.authors import split_authors, unglued
from corpuscope.screening.records.formats import by_row, csl, nested
from corpuscope.screening.records.formats.columns import HEADER_NAMES, find_columns
from corpuscope.screening.records.formats.services import html_table
from corpuscope.screening.records.model import RecordFile, make_record


def read(source: SourceFile, sheet: str | None = None) -> RecordFile:
    if source.content.startswith(workbook.SIGNATURES):
        grids = workbook.read_grids(source, sheet)
    elif not is_binary_table(source) and html_table.recognise(source):
        grids = {"": grid} if (grid := html_table.read_grid(source)) else {}
    else:
        return _records(source, read_table(source, HEADER_NAMES))
    if len(grids) == 1 and by_row.recognise(cells[0] for grid in grids.values() for _, cells in grid[:200]):
        return by_row.read(source.name, "", *grids.values())
    return _records(source, workbook.table_in(source, grids, HEADER_NAMES))


def _records(source: SourceFile, table: Table) -> RecordFile:
    if csl.recognise(table):
        table = csl.flatten(table)
    table = nested.flatten(table)
    names = find_columns(table)
    if not names["title"] and not names["abstract"] and not names.get("second_abstract"):
        raise InputError(
            f"{source.name}: not a known export format, and no title or abstract column among "
            f"{listing(table.columns)}. Export it as RIS, or name the columns `title` and `abstract`."
        )
    is_springer = len(table.named({"itemtitle", "itemdoi"})) == 2
    split = (lambda cell: split_authors(unglued(cell))) if is_springer else split_authors
    file = RecordFile(
        source.name, table.format, table.encoding, [], table.skipped, table.notes, is_table="JSON" not in table.format
    )
    headings = table.columns
    for place, cells in table.rows:
        values = [_text(cells.get(column)) for column in table.columns]
        record = make_record(place, list(zip(headings, values, strict=True)), names, split)
        if len(record.title) < 40 and len({column_key(value[:40]) for value in values} & HEADER_NAMES) > 2:
            # Exports that were pasted under each other may order their columns differently.
            headings, names = values, find_columns(replace(table, columns=values))
            file.skipped.append(Skipped(source.name, place, "a further header"))
        elif record.title or record.abstract or record.doi or record.pmid or record.authors or record.journal:
            file.records.append(record)
        else:
            file.skipped.append(Skipped(source.name, place, "no title, abstract, author, journal or identifier"))
    return file


def _text(value: object) -> str:
    if isinstance(value, dict) and "name" in value:  # an author or a journal, as search services describe one
        return cell_text(value["name"])
    return "; ".join(map(_text, value)) if isinstance(value, list) else cell_text(value)
