"""DOIs and PubMed ids, from the many places where exports keep them."""

import html
import re
from collections.abc import Callable, Iterable
from urllib.parse import unquote

Values = Callable[[str], list[str]]  # the values of the fields that may hold a part of the record

_NUMBER = r"([1-9]\d{0,8})(?:\.0)?"
_DOI_LINK = r"doi\.org/[^\s;|]+(?:;\d\S*)?|[?&]id=doi:[^\s&]+"
_PUBMED_LINK = (
    rf"(?:pubmed\.ncbi\.nlm\.nih\.gov/|nih\.gov/pubmed/(?:\?term=)?|list_uids=|[?&]id=pmid:){_NUMBER}(?![\w.])"
)
# Ovid's names for the parts of MEDLINE, such as med22 and prem. Embase's start with `em`.
_OVID_MEDLINE_LINK = rf"(?i)ovid\S*[?&;]D=(?:me[ds]|pre?m|pmnm|ppez)\w*&(?:\S*[&;])?AN={_NUMBER}(?![\w-])"
_BVS_ID = rf"(?:^|/)mdl-{_NUMBER}\b"
_THOUSANDS = re.compile(r"^(\d{1,3})([,.'’ ])(\d{3})(?:\2(\d{3}))?(?:[.,]0+)?$")
_SUPPLEMENT = re.compile(r"(?i)\.supp\b|\(supplement")
_MARKED = rf"(?i)\b(?:PMID|PubMed(?: ID)?|MEDLINE|NLM(?=\d))[: ]*(?:NLM)?{_NUMBER}\b"
_OF_ANOTHER_PAPER = re.compile(
    r"(?i)\b(comment|errat|retract|update|republish|correct)\w* (in|on|of|for|from)\b|\bcites\b|\breferences?:"
)
# A bare number is a PubMed id only where the record says that it comes from the database that puts one there.
_BARE = {
    "embase_pmid": (r"embase", _NUMBER),
    "scopus_pmid": (r"scopus", _NUMBER),
    "accession": (r"^(?!.*(embase|cinahl|psyc)).*(pubmed|medline|\bnlm\b|\bcmedm\b|\bmdc\b)", _NUMBER),
    "id": (r"ovid medline", r"([1-9]\d{5,7})"),  # a shorter one is a reference manager's own count
}

# Accession numbers whose form names the database: Web of Science, Scopus, Embase, CENTRAL, Dimensions, ERIC, PsycInfo.
_ACCESSION = re.compile(
    r"(?:WOS|ISI):(?P<wos>\w{15})|2-s2\.0-\d{8,}|L\d{8,10}|CN-\d{8}|pub\.\d{10}|E[JD]\d{6,7}|\d{4}-\d{5}-\d{3}"
)
_ACCESSION_FIELDS = re.compile(
    r"(?i)(source:)?(AN|UT\b.*|U2|%M|[EO]?ID|PUI|accession.*|unique-id|(central|publication) id)"
)


def find_accession(fields: Iterable[tuple[str, str]]) -> str:
    """The number under which one database knows the paper, however its record there has changed."""
    found = (_ACCESSION.fullmatch(value) for name, value in fields if _ACCESSION_FIELDS.fullmatch(name))
    return next((f"WOS:{match['wos']}" if match["wos"] else match[0] for match in found if match), "")


def find_doi(values: Values) -> str:
    links = [link for value in values("link") for link in re.findall(_DOI_LINK, value)]
    texts = [unquote(html.unescape(value)) for value in values("doi") + links]
    texts.sort(key=lambda text: bool(_SUPPLEMENT.search(text)))
    return re.sub(r"""(\.supp|['"][\],]|[.,;])+$""", "", _first(r"(10\.\d{4,9}/\S+)", texts).lower())


def find_pmid(values: Values) -> str:
    # Embase names only Medline as the database of a record that it took from there, but links to itself.
    database = " ".join(values("database") + [link for link in values("link") if "embase.com/" in link]).lower()
    bare = (
        _first(f"^{number}$", values(part))
        for part, (source, number) in _BARE.items()
        if database and re.search(source, database)
    )
    notes = [note for note in values("note") if not _OF_ANOTHER_PAPER.search(note)]
    return (
        _first(rf"(?<![\w.]){_NUMBER}(?:/?$| \[)", [_THOUSANDS.sub(r"\1\3\4", value) for value in values("pmid")])
        or next(filter(None, bare), "")
        or _first(_MARKED, values("accession") + values("other_ids"))
        or _first(rf"\b{_NUMBER} ?\[(?i:pmid)\]", values("accession") + values("other_ids"))
        or _first(_PUBMED_LINK, values("link"))
        or _first(_OVID_MEDLINE_LINK, values("link"))
        or _first(_BVS_ID, values("id") + values("accession") + values("link"))
        or _first(_MARKED, notes)  # last, as a note may be about another paper
    )


def _first(pattern: str, values: list[str]) -> str:
    return next((match[1] for value in values if (match := re.search(pattern, value))), "")
