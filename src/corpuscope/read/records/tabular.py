"""Records from CSV, TSV and workbooks, under the column names that the databases use."""

from corpuscope.errors import InputError, listing
from corpuscope.read.records.model import RecordFile, make_record
from corpuscope.read.records.tagged import WEB_OF_SCIENCE
from corpuscope.read.source import Skipped, SourceFile
from corpuscope.read.tables import read_table
from corpuscope.read.tables.table import Table, cell_text, column_key

# Column keys, best first.
NAMES = {
    "id": "id recordid key referenceid internalid lensid centralid covidence eid utuniquewosid pmid",
    "title": "title articletitle documenttitle titleprimary primarytitle itemtitle ti t1 displayname",
    "abstract": "abstract abstractnote abstracttext ab n2 summary",
    "authors": "authors author authornames authorsprimary firstauthors authorshipsauthordisplayname au",
    "year": "year publicationyear pubyear publishedyear py publicationdate datepublished date",
    "journal": "journal sourcetitle journaltitle publicationtitle journalbook periodicalfull publication "
    "primarylocationsourcedisplayname source",
    "volume": "volume bibliovolume",
    "issue": "issue issuenumber number biblioissue",
    "pages": "pages startpage firstpage pagestart bibliofirstpage",
    "last_page": "endpage lastpage pageend otherpages bibliolastpage",
    "doi": "doi",
    "pmid": "pmid pubmedid medlinepmid idspmid",
}
_HEADER_NAMES = {key for keys in NAMES.values() for key in keys.split()}


def read(source: SourceFile, sheet: str | None = None) -> RecordFile:
    table = read_table(source, _HEADER_NAMES, sheet)
    names = _columns(table)
    if not names["title"] and not names["abstract"]:
        raise InputError(
            f"{source.name}: not a known export format, and no title or abstract column among "
            f"{listing(table.columns)}. Name the columns `title` and `abstract`."
        )
    file = RecordFile(source.name, table.format, table.encoding, [], table.skipped, table.notes)
    for place, cells in table.rows:
        fields = [(column, _text(cells.get(column))) for column in table.columns]
        record = make_record(place, fields, names)
        if record.title or record.abstract or record.doi or record.pmid or record.authors or record.journal:
            file.records.append(record)
        else:
            file.skipped.append(Skipped(source.name, place, "no title, abstract, author, journal or identifier"))
    return file


def _columns(table: Table) -> dict[str, list[str]]:
    keys = {part: names.split() for part, names in NAMES.items()}
    if len(table.named({"pt", "ti", "ut"})) == 3:  # Web of Science's tags, where ID holds keywords
        keys = {part: [column_key(tag) for tag in tags] for part, tags in WEB_OF_SCIENCE.names.items()}
    return {part: [column for key in keys[part] for column in table.named({key})] for part in keys}


def _text(value: object) -> str:
    return "; ".join(map(cell_text, value)) if isinstance(value, list) else cell_text(value)
