"""RIS tags for a record that came in another format."""

import re
from collections.abc import Mapping
from typing import Any

from corpuscope.core.tables.table import column_key
from corpuscope.screening.records.model import Fields, names_of

# Fields by their `column_key`, or by their EndNote tag.
_FIELDS = names_of(
    TY="entrytype type itemtype documenttype publicationtype reftype pt rt %0 srcdatabase来源库",
    KW="keywords keyword authorkeywords indexkeywords keywordsplus mesh meshterms mh de k1 %K keyword关键词",
    PB="publisher pb pu %I",
    CY="placepublished publisherplace publocation %C",
    SN="isbn issn sn %@",
    LA="language la %G",
    UR="url link ul %U url网址",
    N1="note notes annote extra %Z",
)
_TAG_OF = {name: tag for tag, names in _FIELDS.items() for name in names}
_TYPES = {
    "CHAP": r"incollection|inbook|.*chapter|book,? ?section",
    "BOOK": r"(edited |electronic )?book(, \w+)?|booklet|b|图书",
    "CPAPER": r"inproceedings|conference( ?paper| proceedings?)?|paper-conference|proceedings-article|c|.*会议",
    "CONF": r"proceedings",
    "THES": r".*thesis|dissertation|硕士|博士",
    "RPRT": r"(tech)?report",
    "UNPB": r"unpublished",
    "ELEC": r"online|web ?page",
    "PAT": r"patent|p",
}
_LINKS = "https://pubmed.ncbi.nlm.nih.gov/{}/"


def translated(record: Mapping[str, Any], fields: Fields) -> Fields:
    """The fields that RIS has no tag for share one note."""
    names = {name for name, _ in fields}
    known = _TAG_OF | ({"ot": "KW"} if "OWN" in names else {})  # outside MEDLINE, OT is the original title
    tagged = [(known.get(name if name.startswith("%") else column_key(name)), name, value) for name, value in fields]
    kind = "BOOK" if "BTI" in names else _type(next((value for tag, _, value in tagged if tag == "TY" and value), ""))
    kind = "CHAP" if {"BTI", "TI"} <= names else kind
    tags = [("TY", kind), *citation_tags(record, "JO" if kind == "JOUR" else "T2")]
    carried = {value for _, value in tags} | {record["authors"], record["pages"], record["id"], ""}
    others = []
    for tag, name, value in (field for field in tagged if " ".join(field[2].split()) not in carried):
        if tag == "KW":
            tags += [(tag, word) for word in _keywords(name, value)]
        elif "RAYYAN-" in value or "ASReview_" in value:
            tags.append(("N1", value))
        elif tag and tag != "TY":
            tags.append((tag, value))
        else:
            others.append(f"{name}: {value}")
    return [*tags, ("N1", " | ".join(others))]


def _type(written: str) -> str:
    return next((kind for kind, words in _TYPES.items() if re.fullmatch(words, written, re.I)), "JOUR")


def citation_tags(record: Mapping[str, Any], journal_tag: str) -> Fields:
    first, last = (*re.split(r"\s*[-–‐]+\s*", record["pages"], maxsplit=1), "")[:2]
    tags = [("TI", record["title"]), *(("AU", name.strip()) for name in record["authors"].split(";"))]
    tags += [("AB", record["abstract"]), ("PY", record["year"]), (journal_tag, record["journal"])]
    tags += [("VL", record["volume"]), ("IS", record["issue"]), ("SP", first), ("EP", last), ("DO", record["doi"])]
    # Any database may put its own number in AN, so the link is what marks this one as PubMed's.
    return [*tags, ("AN", record["pmid"]), ("UR", record["pmid"] and _LINKS.format(record["pmid"]))]


def _keywords(name: str, value: str) -> list[str]:
    """BibTeX parts keywords with commas, but a MeSH heading may hold one."""
    separator = "," if name == "keywords" and ";" not in value and "MeSH" not in value else "[;；\n]"
    return [word for part in re.split(separator, value) if (word := part.strip(" []'"))]
