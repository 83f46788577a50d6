"""Which columns of a table hold the parts of a record."""

import re

from corpuscope.core.tables.table import Table, column_key
from corpuscope.screening.records.formats.dialects import CNKI, MEDLINE, OVID, WEB_OF_SCIENCE
from corpuscope.screening.records.model import names_of

# Column keys, best first. dialects.py says what the further parts are.
NAMES = names_of(
    id="id recordid key referenceid internalid lensid centralid covidence eid utuniquewosid pmid nctnumber",
    title="title articletitle documenttitle titleprimary primarytitle itemtitle ti t1 displayname studytitle "
    "brieftitle officialtitle publictitle titel titre titulo título",
    abstract="abstract abstractnote abstracttext ab summary briefsummary zusammenfassung résumé resumen resumo",
    second_abstract="n2 notesabstract detaileddescription",
    authors="authors author authornames authorsprimary firstauthors authorshipsauthordisplayname au a1 "
    "authorfullnames autoren autor auteurs autores firstauthor",
    year="year publicationyear pubyear publishedyear py yr y1 publicationdate datepublished date pubdate coverdate "
    "firstposted startdate jahr année año ano",
    journal="journal sourcetitle journaltitle publicationtitle journalbook periodicalfull publication "
    "primarylocationsourcedisplayname journalname secondarytitle alternatetitle3 alternatetitle2 alternatetitle1 "
    "containertitle pubtitle venue jf jo t2 zeitschrift revue revista source",
    citation="source citation",
    volume="volume bibliovolume journalvolume vol vl",
    issue="issue issuenumber number biblioissue journalissue",
    pages="pages startpage firstpage pagestart bibliofirstpage page pagination pagerange sp artno",
    last_page="endpage lastpage pageend otherpages bibliolastpage ep",
    doi="doi itemdoi digitalobjectidentifier do",
    pmid="pmid pubmedid medlinepmid idspmid",
    database="database nameofdatabase databaseprovider librarycatalog",
    accession="accessionnumber",
    embase_pmid="custom5",
    scopus_pmid="custom2",
    note="extra notes note",
    link="url urls link openurllink",
)
_DIALECTS = [
    names_of(abstract="abstractinvertedindex", journal="hostvenuedisplayname"),  # OpenAlex
    names_of(doi="externalidsdoi", pmid="externalidspubmed", pages="journalpages"),  # Semantic Scholar
    names_of(year="anodepublicação añodepublicación", citation="fonte fuente", link="fulltexturl"),  # BVS
    names_of(journal="publicationname", link="articleurl"),  # PsycNet, Publish or Perish
    names_of(title="题名 篇名 标题", abstract="摘要", authors="作者", year="年 年份 发表时间", journal="文献来源 刊名"),
    names_of(volume="卷", issue="期", pages="页码"),
    {part: list(map(column_key, tags)) for part, tags in CNKI.names.items()},
]
NAMES = {part: keys + [key for names in _DIALECTS for key in names.get(part, ())] for part, keys in NAMES.items()}
_HEADER_PARTS = ("id", "title", "abstract", "second_abstract", "authors", "year", "journal", "volume", "issue")
HEADER_NAMES = {key for part in (*_HEADER_PARTS, "pages", "last_page", "doi", "pmid") for key in NAMES[part]}

# People head their own columns with phrases, such as "Year of Publication" or "Name of the journal".
_FILLERS = {"of", "the", "s", "name", "names", "list", "no", "nr", "number", "numbers", "full", "text", "link", "id"}
_FILLERS |= {"article", "paper", "study", "publication", "published", "pub", "reference", "record", "yyyy", "url"}
_CORE_WORDS = names_of(title="title", abstract="abstract abstracts", authors="author authors", year="year date")
_CORE_WORDS |= names_of(journal="journal", volume="volume vol", issue="issue", pages="page pages pp", doi="doi")
_CORE_WORDS |= names_of(pmid="pmid pubmed")


def find_columns(table: Table) -> dict[str, list[str]]:
    if len(table.named({"pt", "ti", "ut"})) == 3:  # Web of Science's tags, where ID holds keywords
        keys = {part: list(tags) for part, tags in WEB_OF_SCIENCE.names.items()}
    elif table.named({"ti"}):
        tags = OVID.names, MEDLINE.names
        keys = {part: [*names, *(tag for each in tags for tag in each.get(part, ()))] for part, names in NAMES.items()}
    else:
        keys = NAMES
    found = {
        part: [column for key in dict.fromkeys(map(column_key, keys[part])) for column in table.named({key})]
        for part in keys
    }
    taken = {column for columns in found.values() for column in columns}
    for part, words in _CORE_WORDS.items():
        found[part] += [column for column in table.columns if column not in taken and _core(column) in words]
    return found


def _core(column: str) -> str:
    if re.search(r"(?i)(author|journal).{0,4}\b(id|link|url)\b|(title|abstract).{0,2}(id|link|url|no)\b", column):
        return ""
    return " ".join(word for word in re.findall(r"[^\W_]+", column.casefold()) if word not in _FILLERS)
