"""Records from CSV, TSV, workbooks and JSON."""

from corpuscope.errors import InputError, listing
from corpuscope.read.records import by_row, csl, nested
from corpuscope.read.records.authors import split_authors, unglued
from corpuscope.read.records.columns import HEADER_NAMES, find_columns
from corpuscope.read.records.model import RecordFile, make_record
from corpuscope.read.source import Skipped, SourceFile
from corpuscope.read.tables import read_table, workbook
from corpuscope.read.tables.table import cell_text


def read(source: SourceFile, sheet: str | None = None) -> RecordFile:
    if source.content.startswith(workbook.SIGNATURES):
        grids = workbook.read_grids(source, sheet)
        if len(grids) == 1 and by_row.recognise(cells[0] for grid in grids.values() for _, cells in grid[:200]):
            return by_row.read(source.name, "", *grids.values())
        table = workbook.table_in(source, grids, HEADER_NAMES)
    else:
        table = read_table(source, HEADER_NAMES)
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
    file = RecordFile(source.name, table.format, table.encoding, [], table.skipped, table.notes)
    for place, cells in table.rows:
        fields = [(column, _text(cells.get(column))) for column in table.columns]
        record = make_record(place, fields, names, split)
        if record.title or record.abstract or record.doi or record.pmid or record.authors or record.journal:
            file.records.append(record)
        else:
            file.skipped.append(Skipped(source.name, place, "no title, abstract, author, journal or identifier"))
    return file


def _text(value: object) -> str:
    if isinstance(value, dict) and "name" in value:  # an author or a journal, as search services describe one
        return cell_text(value["name"])
    return "; ".join(map(_text, value)) if isinstance(value, list) else cell_text(value)
