"""The tags under which each tagged format keeps the parts of a record, best first.

Besides the parts of a `Record` there are `citation`, one line with the journal and the place in it, and
the places where identifiers.py looks for a DOI or a PubMed id.
"""

import re
from dataclasses import dataclass

from corpuscope.screening.records.model import Names, names_of


@dataclass(frozen=True)
class Dialect:
    name: str
    opening: re.Pattern[str]  # by which a file is recognised
    line: re.Pattern[str]
    start: str
    end: str | None
    names: Names
    one_per_line: tuple[str, ...] = ()  # tags whose continuation lines are further values
    joins_authors: bool = False  # whether one line may name several, with semicolons


_RIS_LINE = re.compile(r"([A-Z][A-Z0-9])\s{1,2}[-–—](?:\s+(.*)|)$")

RIS = Dialect(
    "RIS",
    re.compile(r"^ *TY {1,2}- ", re.M),
    _RIS_LINE,
    "TY",
    "ER",
    names_of(id="ID", title="TI T1 CT BT ST", abstract="AB", second_abstract="N2", authors="AU A1", year="PY Y1 DA")
    | names_of(journal="JF T2 JO JA J2 J1", citation="JF T2 JO", volume="VL VO", issue="IS", pages="SP C7")
    | names_of(doi="DO DI M3 L3", pmid="PM", database="DB DP", accession="AN", embase_pmid="C5", scopus_pmid="C2")
    | names_of(last_page="EP", other_ids="C2 C3 U1 U2 M2", note="N1", link="UR L2 LK L1"),
    ("KW",),
)
MEDLINE = Dialect(
    "MEDLINE",
    re.compile(r"^PMID- ", re.M),
    re.compile(r"(?=.{4}-)([A-Z][A-Z0-9]{1,3}) *-(?: (.*)|)$"),
    "PMID",
    None,
    names_of(id="PMID", title="TI BTI TT", abstract="AB OAB", authors="FAU AU CN", year="DP", journal="JT TA")
    | names_of(volume="VI", issue="IP", pages="PG", doi="LID AID", pmid="PMID"),
)
WEB_OF_SCIENCE = Dialect(
    "Web of Science",
    re.compile(r"^PT [A-Z]\s*\n[A-Z][A-Z0-9] ", re.M),
    re.compile(r"([A-Z][A-Z0-9])(?: (.*)|)$"),
    "PT",
    "ER",
    names_of(id="UT", title="TI", abstract="AB", authors="AU AF", year="PY EA", journal="SO", volume="VL", issue="IS")
    | names_of(pages="BP AR", last_page="EP", doi="DI", pmid="PM", accession="UT"),
    ("AU", "AF", "CR", "C1"),
)
ENDNOTE = Dialect(
    "EndNote tagged",
    re.compile(r"^(?:%\S .*\n+){0,50}%0 +\S.*\n+%\S |^%T .*\n+(?:%\S .*\n+){0,50}%0 ", re.M),
    re.compile(r"(%\S)(?:\s+(.*)|)$"),
    "%0",
    None,
    names_of(title="%T", abstract="%X", authors="%A %E", year="%D %8", journal="%J %B", citation="%J %B", volume="%V")
    | names_of(issue="%N", pages="%P", doi="%R", database="%~ %W", accession="%M", note="%Z", link="%U")
    | names_of(other_ids="%1 %2"),
    ("%K", "%A", "%U"),
)
# Ovid's tags also head the columns of its workbooks.
OVID = Dialect(
    "Ovid tagged",
    re.compile(r"\A\s*(<\d+\. ?>\s*)?VN  - Ovid"),
    _RIS_LINE,
    "VN",
    None,
    names_of(title="TI", abstract="AB", authors="AU FA", year="YR", journal="JN JT JA SO", citation="SO")
    | names_of(volume="VO VI", issue="IP", pages="PG", doi="DO DI", pmid="PM", database="DB", accession="UI AN"),
)
ERIC = Dialect(
    "ERIC",
    re.compile(r"^OWN - ERIC", re.M),
    re.compile(r"([A-Z]{2,4})\s{0,3}[-–—](?:\s(.*)|)$"),
    "OWN",
    None,
    {**MEDLINE.names, **names_of(id="OID", link="LID")},
)
REFWORKS = Dialect(
    "RefWorks tagged",
    re.compile(r"^RT\s\w.*\n+[A-Z][A-Z0-9]\s", re.M),
    re.compile(r"([A-Z][A-Z0-9]|vo|U1\d|PMC?ID)(?:\s(.*)|)$"),
    "RT",
    None,
    names_of(id="ID", title="T1", abstract="AB", authors="A1", year="YR FD", journal="JF JO T2", volume="VO vo")
    | names_of(issue="IS", pages="SP OP", last_page="OP EP", doi="DO", pmid="PMID", database="DB DS", accession="AN")
    | names_of(note="NO", link="UL LK"),
    joins_authors=True,
)
# CNKI's tags also head the columns of its workbooks.
CNKI = Dialect(
    "CNKI",
    re.compile(r"^SrcDatabase-来源库[:：]", re.M),
    re.compile(r"([A-Za-z]+-(?:[\u4e00-\u9fff]+|DOI|ISSN))[:：](.*)$"),
    "SrcDatabase-来源库",
    None,
    names_of(title="Title-题名", abstract="Summary-摘要", authors="Author-作者", year="Year-年 PubTime-发表时间")
    | names_of(journal="Source-文献来源", volume="Volume-卷 Roll-卷", issue="Period-期")
    | names_of(pages="Page-页码 PageCount-页码", doi="DOI-DOI", link="URL-网址"),
    joins_authors=True,
)
TAGGED = (RIS, MEDLINE, WEB_OF_SCIENCE, ENDNOTE, OVID, ERIC, REFWORKS, CNKI)
