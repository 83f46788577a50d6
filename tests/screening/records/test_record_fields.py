"""Every field of a record comes through, from each source and through ranked.ris."""

import gzip
import json

import openpyxl
import pytest

import corpuscope
from corpuscope import InputError
from corpuscope.cli import main
from corpuscope.screening.records.exports import read_record_files
from corpuscope.screening.records.fields.authors import split_authors
from corpuscope.screening.records.fields.markup import plain
from corpuscope.screening.sheets.ris import ris_record

WHOLE = {"title": "Otters in canals", "abstract": "We saw nine.", "authors": "Reed, A; Sedge, B", "year": "2021"}
WHOLE |= {
    "journal": "Canal Life",
    "volume": "12",
    "issue": "3",
    "pages": "45-52",
    "doi": "10.5555/cl.7",
    "pmid": "7654321",
}
CSL = {"title": "Otters in <i>canals</i>", "abstract": "We saw nine.", "issued": {"date-parts": [[2021, 4]]}}
CSL |= {"author": [{"family": "Reed", "given": "A"}, {"family": "Sedge", "given": "B"}], "volume": 12, "issue": "3"}
CSL |= {"container-title": "Canal Life", "page": "45–52", "DOI": "10.5555/CL.7", "note": "PMID: 7654321"}
OVID = 'Title,Author,Source,Abstract,DOI,PMID\nOtters in canals,"Reed, A\n\nSedge, B","%s",We saw nine.,'
OVID += "https://dx.doi.org/10.5555/cl.7,7654321\n"
RIS = "TY  - JOUR\nTI  - Otters in canals\nAB  - We saw nine.\nAU  - Reed, A\nAU  - Sedge, B\nPY  - 2021\n"
RIS += "JF  - Canal Life\nVL  - 12\nIS  - 3\nSP  - 45\nEP  - 52\nDO  - 10.5555/cl.7\n%s\nER  - \n"

EXPORTS = {
    "Ovid Embase": OVID % "Canal Life. 12(3) (pp 45-52), 2021. Date of Publication: 01 Apr 2021.",
    "Ovid PsycINFO": OVID % "Canal Life. Vol.12(3), Apr 2021, pp. 45-52.",
    "Ovid MEDLINE": OVID % "Canal Life. 12(3):45-52, 2021 Apr.",
    "Embase.com": OVID % "Canal Life (2021) 12:3 (45-52). Date of Publication: 2021",
    "ASReview": "primary_title,notes_abstract,first_authors,publication_year,alternate_title3,volume,number,start_page,"
    "end_page,doi,pmid\nOtters in canals,We saw nine.,\"['Reed, A', 'Sedge, B']\",2021.0,Canal Life,12.0,3,45,52,"
    "10.5555/cl.7,7654321.0\n",
    "hand-made": "Title of the paper;Abstract;Author(s);Year of Publication;Name of Journal;Vol.;Issue No."
    ";Page numbers;"
    'DOI link;PubMed ID\nOtters in canals;We saw nine.;"Reed, A; Sedge, B";2021;Canal Life;12;3;45-52;'
    "doi:10.5555/cl.7;7654321\n",
    "CSL JSON": json.dumps([CSL]),
    "Embase RIS": RIS % "DB  - Embase\nC5  - 7654321",
    "Embase RIS of a MEDLINE record": RIS % "DB  - Medline\nC5  - 7654321\nUR  - https://www.embase.com/records?id=L6",
    "DOI in a library's link": RIS.replace("DO  - 10.5555/cl.7", "LK  - https://a.example/?id=doi:10.5555%%2Fcl.7&a=b")
    % "PM  - 7654321",
    "Scopus RIS": RIS % "DB  - Scopus\nC2  - 7654321",
    "Cochrane RIS": RIS % "C3  - PUBMED 7654321,EMBASE 600111222",
    "enw": "%0 Journal Article\n%T Otters in\ncanals\n%A Reed, A\n%A Sedge, B\n%D 2021\n%J Canal Life\n%V 12\n%N 3\n"
    "%P 45-52\n%X We saw nine.\n%R 10.5555/cl.7\n%M 7654321\n%~ PubMed\n",
    "EndNote XML": "<xml><records><record><contributors><authors><author>Reed, A</author><author>Sedge, B</author>"
    "</authors></contributors><titles><title>Otters in canals</title><secondary-title>Canal Life</secondary-title>"
    "</titles><pages>45-52</pages><volume>12</volume><number>3</number><dates><year>2021</year></dates>"
    "<accession-num>7654321</accession-num><abstract>We saw nine.</abstract><remote-database-provider>NLM"
    "</remote-database-provider><electronic-resource-num>10.5555/cl.7</electronic-resource-num></record>"
    "</records></xml>",
    "PubMed XML": '<?xml version="1.0" ?>\n'
    '<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle" "pubmed.dtd">\n'
    "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>7654321</PMID><Article><Journal><JournalIssue><Volume>12"
    "</Volume><Issue>3</Issue><PubDate><MedlineDate>2021 Apr-May</MedlineDate></PubDate></JournalIssue>"
    "<Title>Canal Life"
    "</Title></Journal><ArticleTitle>Otters in <i>canals</i></ArticleTitle><Pagination><MedlinePgn>45-52</MedlinePgn>"
    "</Pagination><Abstract><AbstractText>We saw nine.</AbstractText></Abstract><AuthorList><Author><LastName>Reed"
    "</LastName><ForeName>A</ForeName></Author><Author><LastName>Sedge</LastName><ForeName>B</ForeName></Author>"
    "</AuthorList></Article><CommentsCorrectionsList><CommentsCorrections><PMID>111</PMID></CommentsCorrections>"
    "</CommentsCorrectionsList></MedlineCitation><PubmedData><ReferenceList><Reference><ArticleIdList>"
    '<ArticleId IdType="'
    'doi">10.5555/cited</ArticleId></ArticleIdList></Reference></ReferenceList><ArticleIdList><ArticleId IdType="doi">'
    "10.5555/cl.7</ArticleId></ArticleIdList></PubmedData></PubmedArticle></PubmedArticleSet>",
    "MEDLINE": "PMID- 7654321\nTI  - Otters in canals\nAB  - We saw nine.\nFAU - Reed, A\nFAU - Sedge, B"
    "\nDP  - 2021 Apr\n"
    "JT  - Canal Life\nVI  - 12\nIP  - 3\nPG  - 45-52\nAID - 10.5555/cl.7 [doi]\nCIN - Canal Life. 2022"
    ";13:1. PMID: 111\n",
}


def only(path, *parts):
    (record,) = corpuscope.read_records(path).to_dict("records")
    return {part: record[part] for part in parts or WHOLE}


@pytest.mark.parametrize("source", EXPORTS)
def test_every_field_is_read_and_survives_ranked_ris(write, source):
    path = write("export.gz", gzip.compress(EXPORTS[source].encode()))
    assert only(path) == WHOLE
    (file,) = read_record_files([path])
    ranked = {"id": "r1", "rank": 1, "probability": 0.5, "decision": "", "screen": True, "has_abstract": True}
    ris = ris_record(vars(file.records[0]) | ranked, file.records[0].fields, was_ris=file.format == "RIS")
    assert "AU  - Reed, A\r\nAU  - Sedge, B\r\n" in ris
    assert only(write("ranked.ris", ris)) == WHOLE


@pytest.mark.parametrize(
    "tags",
    [
        "AN  - 7654321",
        "DB  - Embase\nAN  - 7654321",
        "C5  - 7654321",
        "N1  - Comment in: Canal Life. PMID: 111",
        "N1  - References: Rush, C., Voles (2019), PMID: 111",
    ],
)
def test_another_number_is_not_taken_for_the_pubmed_id(write, tags):
    assert only(write("a.ris", RIS % tags), "pmid") == {"pmid": ""}


def test_springer(write):
    content = "Item Title,Publication Title,Journal Volume,Journal Issue,Item DOI,Authors,Publication Year\n"
    path = write("a.csv", content + "Otters in canals,Canal Life,12,3,10.5555/cl.7,Ann McReedBen Sedge,2021\n")
    parts = ("title", "journal", "volume", "issue", "doi", "year")
    assert only(path, *parts) == {part: WHOLE[part] for part in parts}
    assert only(path, "authors") == {"authors": "Ann McReed; Ben Sedge"}


def test_clinical_trials(write):
    path = write("a.csv", "NCT Number,Study Title,Brief Summary,First Posted\nNCT01234567,Naps,We nap.,2019-02-01\n")
    assert list(only(path, "id", "title", "abstract", "year").values()) == ["NCT01234567", "Naps", "We nap.", "2019"]


def test_the_abstract_may_stand_in_n2_beside_a_citation(write):
    path = write("a.ris", "TY  - JOUR\nTI  - Otters\nAB  - Canal Life 12\nN2  - We saw nine of them at dusk.\nER  - \n")
    assert only(path, "abstract")["abstract"].startswith("We saw nine of them at dusk.")


def test_a_sheet_that_explains_the_columns_is_passed_over(tmp_path):
    book = openpyxl.Workbook()
    for row in (["TI", "Title"], ["AU", "Author"], ["AB", "Abstract"]):
        book.active.append(row)
    sheet = book.create_sheet("citations")
    for row in (["TI", "AU", "AB"], ["Otters", "Reed A.", "We saw nine."]):
        sheet.append(row)
    book.save(tmp_path / "ovid.xlsx")
    assert only(tmp_path / "ovid.xlsx", "title", "abstract") == {"title": "Otters", "abstract": "We saw nine."}


def test_a_quote_that_is_not_doubled_is_kept_and_reported(write):
    table = corpuscope.read_records(
        write("a.csv", '"Document Title","Abstract"\n"A 5" disk","Small."\n"Tape","Long."\n')
    )
    assert table[["title", "abstract"]].to_numpy().tolist() == [['A 5" disk', "Small."], ["Tape", "Long."]]
    assert "not doubled" in table.attrs["notes"][0]


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("Reed A, Sedge B", ["Reed A", "Sedge B"]),
        ("Reed, A., Sedge, B.C.", ["Reed, A.", "Sedge, B.C."]),
        ("Reed, A. and Sedge, B.", ["Reed, A.", "Sedge, B."]),
        ("van Reed, Ann J.", ["van Reed, Ann J."]),
        ("Rivers and Canals Trust", ["Rivers and Canals Trust"]),
    ],
)
def test_authors_in_one_cell(cell, names):
    assert split_authors(cell) == names


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("CO<sub>2</sub> &amp; <i>Lutra</i>", "CO2 & Lutra"),
        (r"Fa\c{c}ades \textit{in situ}: 50% of $\alpha$", "Façades in situ: 50% of α"),
        ("Aged <5 or >70, paid $5 to $10", "Aged <5 or >70, paid $5 to $10"),
    ],
)
def test_titles_become_plain_text(title, text):
    assert plain(title) == text


def test_inspect_counts_each_field(write, capsys):
    path = write("a.ris", RIS % "PM  - 7654321" + "TY  - JOUR\nTI  - Voles\nPY  - 2020\nER  - \n")
    assert main(["inspect", "--records", str(path)]) == 0
    counts = "title 2, abstract 1, authors 1, year 2, journal 1, volume 1, issue 1, pages 1, DOI 1, PubMed id 1"
    assert counts in capsys.readouterr().out


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (b'%PDF-1.7\n"', "a PDF"),
        (b'1. Canal Life. 2021;12:45.\n\n"Otters, voles\n\nPMID: 7654321\n', "PubMed's abstract"),
        (b"<modsCollection><mods><note>x</note></mods></modsCollection>", "XML"),
        (b"<!DOCTYPE html><html></html>", "a web page"),
    ],
)
def test_an_unsupported_format_is_named(write, content, kind):
    with pytest.raises(InputError, match=f"{kind}.* is not a format that corpuscope reads"):
        corpuscope.read_records(write("export.txt", content))
