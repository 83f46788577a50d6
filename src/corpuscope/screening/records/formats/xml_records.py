"""The XML of EndNote, PubMed and EBSCOhost."""

import io
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from corpuscope.core.errors import InputError, quoted
from corpuscope.core.files.source import SourceFile
from corpuscope.screening.records.formats.counting import refuse_too_many
from corpuscope.screening.records.formats.services import ebsco
from corpuscope.screening.records.model import Fields, Record, RecordFile, make_record, names_of

ENDNOTE = names_of(
    id="rec-number",
    title="title",
    abstract="abstract",
    authors="authors",
    year="year date",
    journal="secondary-title full-title",
    citation="secondary-title",
    volume="volume",
    issue="number issue",
    pages="pages",
    doi="electronic-resource-num",
    database="remote-database-name remote-database-provider",
    accession="accession-num",
    embase_pmid="custom5",
    scopus_pmid="custom2",
    other_ids="custom1 custom2 custom3",
    note="notes",
    link="url",
)
# Paths below MedlineCitation or BookDocument. They are exact, as a record also holds the ids of those it cites.
PUBMED = names_of(
    pmid="PMID",
    title="Article/ArticleTitle ArticleTitle Article/VernacularTitle Book/BookTitle",
    abstract="Article/Abstract/AbstractText Abstract/AbstractText OtherAbstract/AbstractText",
    authors="Article/AuthorList/Author AuthorList/Author Book/AuthorList/Author",
    year="Article/Journal/JournalIssue/PubDate/Year Article/Journal/JournalIssue/PubDate/MedlineDate "
    "Book/PubDate/Year Article/ArticleDate/Year",
    journal="Article/Journal/Title Article/Journal/ISOAbbreviation Book/BookTitle",
    volume="Article/Journal/JournalIssue/Volume",
    issue="Article/Journal/JournalIssue/Issue",
    pages="Article/Pagination/MedlinePgn Article/Pagination/StartPage",
    last_page="Article/Pagination/EndPage",
    doi="Article/ELocationID[@EIdType='doi'] ArticleIdList/ArticleId[@IdType='doi']",
    keywords="KeywordList/Keyword",
    mesh="MeshHeadingList/MeshHeading/DescriptorName",
    type="Article/PublicationTypeList/PublicationType",
    language="Article/Language",
)
_PUBMED_NAMES = {part: [part] for part in PUBMED} | {"id": ["pmid"]}


def recognise(text: str) -> bool:
    return re.match(r"\s*<(\?xml|xml|records|!--|!DOCTYPE|Pubmed|searchResponse)", text, re.I) is not None


def read(source: SourceFile) -> RecordFile:
    refuse_too_many(source, r"</(?:record|rec|Pubmed(?:Book)?Article)>")
    file = RecordFile(source.name, "EndNote XML", source.encoding, [])
    root = ""
    try:
        for _, element in iterparse(io.StringIO(source.text.lstrip())):
            root, place = _name(element), f"record {len(file.records) + 1}"
            if root in ("PubmedArticle", "PubmedBookArticle"):
                file.format = "PubMed XML"
                file.records.append(make_record(place, _pubmed_fields(element), _PUBMED_NAMES))
            elif root == "header" and element.find("controlInfo") is not None:
                file.format = "EBSCO XML"
                file.records.append(ebsco.record(place, element))
            elif root == "record":
                file.records.append(_endnote_record(place, element))
            else:
                continue
            element.clear()
    except (ParseError, DefusedXmlException) as error:
        raise InputError(f"{source.name}: the XML is malformed or cut short ({error}). Export it again.") from None
    if not any(record.title or record.abstract or record.doi for record in file.records):
        raise InputError(
            f"{source.name}: XML of the kind {quoted(root)} with no EndNote, PubMed or EBSCO records is not a format "
            "that corpuscope reads. Export it as RIS."
        )
    return file


def _endnote_record(place: str, element: Element) -> Record:
    fields, tags = list(_leaves(element)), set(map(_name, element))
    # Mendeley names its library but neither numbers nor signs a record. Its accession number is the PubMed id.
    is_mendeley = "database" in tags and not tags & {"rec-number", "source-app", *ENDNOTE["database"]}
    return make_record(place, fields, {**ENDNOTE, "pmid": ENDNOTE["accession"]} if is_mendeley else ENDNOTE)


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _leaves(parent: Element) -> Iterator[tuple[str, str]]:
    for element in parent:
        if any(_name(child) not in ("style", "i", "b", "sub", "sup") for child in element):
            yield from _leaves(element)
        elif _name(element) == "ref-type" and element.get("name"):  # each tool numbers the types in its own way
            yield "ref-type", element.attrib["name"]
        elif text := "".join(element.itertext()).strip():
            # Editors are `author` elements too; the parent's name tells them apart.
            yield _name(parent if _name(element) == "author" else element), text


def _pubmed_fields(article: Element) -> Fields:
    fields = []
    for part, paths in PUBMED.items():
        found = ([text for e in article.iterfind(f"*/{path}") if (text := _pubmed_text(e))] for path in paths)
        fields += [(part, text) for text in next(filter(None, found), [])]
    return fields


def _pubmed_text(element: Element) -> str:
    if element.tag == "Author":
        parts = (element.find(tag) for tag in ("LastName", "ForeName", "CollectiveName"))
        return ", ".join("".join(part.itertext()).strip() for part in parts if part is not None)
    text, label = "".join(element.itertext()).strip(), element.get("Label")
    return f"{label}: {text}" if text and label and label != "UNLABELLED" else text
