"""The layouts of single databases, fields under unknown names, and the limits on an export."""

import csv
import io
import json

import openpyxl
import pytest

import corpuscope
from corpuscope import InputError
from corpuscope.screening.duplicates.groups import find_duplicates
from corpuscope.screening.records.exports import read_record_files
from corpuscope.screening.records.fields.identifiers import find_accession
from corpuscope.screening.records.formats import bibtex, counting, tagged, xml_records

WHOLE = {"title": "Otters in canals", "abstract": "We saw the otters.", "authors": "Reed, A; Sedge, B", "year": "2021"}
WHOLE |= {"journal": "Canal Life", "volume": "12", "issue": "3", "pages": "45-52", "doi": "10.5555/cl.7"}
PMID = {"pmid": "7654321"}
WORK = {"title": "Otters in canals", "doi": "https://doi.org/10.5555/cl.7", "publication_year": 2021}
WORK |= {"abstract_inverted_index": {"otters.": [3], "We": [0], "the": [2], "saw": [1]}}
WORK |= {"authorships": [{"author": {"display_name": name}} for name in ("Reed, A", "Sedge, B")]}
WORK |= {"primary_location": {"source": {"display_name": "Canal Life"}}}
WORK |= {"biblio": {"volume": "12", "issue": "3", "first_page": "45", "last_page": "52"}}
WORK |= {"ids": {"pmid": "https://pubmed.ncbi.nlm.nih.gov/7654321"}}
BY_ROW = (
    '"TITLE","Otters in canals"\n"AUTHOR NAMES","Reed, A","Sedge, B"\n"SOURCE","Canal Life (2021) 12:3 (45-52)."\n'
    '"ABSTRACT","We saw the otters."\n"MEDLINE PMID","7654321"\n"DOI","10.5555/cl.7"\n\n'
)
TAGS = "%B Canal Life\n%D 2021\n%V 12\n%N 3\n%P 45-52\n%R 10.5555/cl.7\n%X We saw\nthe otters.\n"
CNKI = {"SrcDatabase-来源库": "期刊", "Title-题名": "Otters in canals", "Author-作者": "Reed, A;Sedge, B;"}
CNKI |= {"Source-文献来源": "Canal Life", "Summary-摘要": "We saw the otters.", "PubTime-发表时间": "2021-04-01"}
CNKI |= {"Volume-卷": "12", "Period-期": "3", "PageCount-页码": "45-52", "DOI-DOI": "10.5555/cl.7"}


def table(*rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def twice(row):
    return table(row, row.values(), row.values())


def workbook(rows):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


EBSCO = """<rec><header longDbName="APA PsycInfo" uiTerm="2021-11111-001"><controlInfo>
<jinfo><jtl>Canal Life</jtl></jinfo><pubinfo><dt year="2021">Apr</dt><vid>12</vid><iid>3</iid></pubinfo><artinfo>
<ui type="doi">10.5555/x.supp</ui><ui type="doi">10.5555/cl.7</ui><ui type="pmid">NLM7654321</ui><ppf>45</ppf>
<ppct>8</ppct><tig><atl>Otters in canals</atl></tig><aug><au>Reed, A</au><au>Sedge, B</au><affil>Leeds</affil></aug>
<ab>Vimos las nutrias.</ab><ab>We saw the otters.</ab></artinfo></controlInfo></header></rec>"""
MEDLINE = {"PMID": "7654321", "TI": "Otters in canals", "AB": "We saw the otters.", "FAU": "['Reed, A', 'Sedge, B']"}
MEDLINE |= {"DP": "2021 Apr", "IS": "1234-5678", "JT": "Canal Life", "VI": "12", "IP": "3", "PG": "45-52"}
MEDLINE |= {"AID": "['S12 [pii]', '10.5555/cl.7 [doi]']"}
BVS = {"ID": "mdl-7654321", "Title": "Otters in canals", "Authors": "Reed, A; Sedge, B", "DOI": "10.5555/cl.7"}
BVS |= {"Source": "Canal Life;12(3): 45-52, 2021 Apr. tab, graf", " Abstract": "We saw the otters."}
PSYCNET = {("PublicationName" if name == "journal" else name): value for name, value in WHOLE.items()}

# Two records each.
WITH_PMID = {
    "MEDLINE as a table": twice(MEDLINE),
    "BVS": twice(BVS),
    "EBSCO": f"<records>{EBSCO * 2}</records>",
    "OpenAlex": json.dumps({"meta": {"count": 2}, "results": [WORK, WORK], "group_by": []}),
    "OpenAlex, two pages": (json.dumps({"meta": {"count": 2}, "results": [WORK]}) + "\n") * 2,
    "Embase by row": '"SEARCH QUERY","otter"\n"-----"\n\n' + BY_ROW * 2,
    "Embase by row, saved again": table(*((row + [""] * 3)[:3] for row in csv.reader(io.StringIO(BY_ROW * 2)))),
    "Embase by row, workbook": workbook(csv.reader(io.StringIO(BY_ROW * 2))),
}
WITHOUT = {
    "PsycNet": twice(PSYCNET),
    "CNKI table": twice(CNKI),
    "CNKI, two kinds of source": table(CNKI, CNKI.values(), reversed(CNKI), reversed(CNKI.values())),
    "CNKI's web page": "<html><body><table>"
    + "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in (CNKI, CNKI.values(), CNKI.values())),
    "CNKI text": "".join(f"{tag}:  {value}\n" for tag, value in CNKI.items()) * 2,
    "RefWorks": "RT Journal Article\nA1 Reed, A;Sedge, B;\nT1 Otters in canals\nJF Canal Life\nYR 2021\nIS 3\nvo 12\n"
    "OP 45-52\nAB We saw\nthe otters.\nDO 10.5555/cl.7\n" * 2,
    "ERIC": "OWN - ERIC\nTI  - Otters in canals\nAU  - Reed, A\nAU  - Sedge, B\nJT  - Canal Life\nVI  - 12\nIP  - 3\n"
    "PG  - 45-52\nDP  - 2021\nAID - http://dx.doi.org/10.5555/cl.7\nAB  - We saw the otters.\nISSN - ISSN-1234\n\n" * 2,
    "EndNote, title first": f"%T Otters in canals\n%0 Journal Article\n%A Reed, A\n%A Sedge, B\n{TAGS}" * 2,
    "EndNote, authors first": f"%A Reed, A\n%A Sedge, B\n%T Otters in canals\n{TAGS}%0 Journal Article\n\n" * 2,
}


@pytest.mark.parametrize("source", [*WITH_PMID, *WITHOUT])
def test_every_field_is_read(write, source):
    expected = WHOLE | (PMID if source in WITH_PMID else {"pmid": ""})
    read = corpuscope.read_records(write("export.xls", (WITH_PMID | WITHOUT)[source]))
    assert read[list(expected)].to_dict("records") == [expected] * 2
    assert read.attrs["notes"] == []


def ris(write, lines):
    (file,) = read_record_files([write("a.ris", f"TY  - JOUR\nTI  - Otters\n{lines}\nER  - \n")])
    return file.records[0]


OVID = "L2  - http://ovidsp.ovid.com/ovidweb.cgi?T=JS&PAGE=reference&D={}&NEWS=N&AN=7654321"


@pytest.mark.parametrize(
    ("lines", "pmid"),
    [
        ("U1  - PMC111 [PMCID]\nU1  - 7654321 [PMID]", "7654321"),
        ("U1  - PMC111 [PMCID]", ""),
        *((OVID.format(part), "7654321") for part in ("med22", "medl", "prem", "pmnm5", "mesx")),
        *((OVID.format(part), "") for part in ("emed24", "emexb", "psyc18")),
        *((f"PM  - {typed}", "7654321") for typed in ("7,654,321", "7.654.321", "7\u00a0654\u00a0321", "7,654,321.00")),
    ],
)
def test_pubmed_ids(write, lines, pmid):
    assert ris(write, lines).pmid == pmid


def test_placeholders_and_journal_codes_are_no_place_in_print(write):
    record = ris(write, "VL  - 0\nIS  - 0\nSP  - 0\nEP  - 0")
    assert (record.volume, record.issue, record.pages) == ("", "", "")
    for code in ("101088306", "d1k, 7503056", "2985213r, l0s"):
        assert (ris(write, f"IS  - {code}").issue, ris(write, f"IS  - {code}\nIS  - 4, Pt 2").issue) == ("", "4, Pt 2")


def test_an_accession_number_counts_where_its_form_names_the_database(write):
    assert find_accession(ris(write, "WE  - Index (SSCI)AN  - WOS:000123456700001").fields) == "WOS:000123456700001"
    assert find_accession(ris(write, "AN  - 17").fields) == ""


def test_one_accession_number_is_one_paper(write):
    entries = [
        ("Otters under bridges", 2023, 1),
        ("Bridges and the otters beneath: a count", 2021, 1),
        ("Voles", 2021, 2),
    ]
    text = "".join(f"TY  - JOUR\nTI  - {t}\nPY  - {y}\nAN  - WOS:00012345670000{n}\nER  - \n" for t, y, n in entries)
    (file,) = read_record_files([write("a.ris", text)])
    assert find_duplicates(file.records) == [[(0, "same accession number"), (1, "same accession number")]]


def test_bibtex_macros_comments_and_cross_references(write):
    text = """@string{cl = "Canal"} @string{full = CL # { Life}}
% @article{gone,
%   title = {Gone}}
@article{a, title = "C# and {"}F#{"}" # { in } # cl, journal = full,
  % year = {1999},
  year = 2021, % checked
  abstract = {We saw 50
% of them}}
@inproceedings{b, title = {Voles}, crossref = {Meet}}
@proceedings{meet, title = {Canal Days}, year = {2020}, doi = {10.5555/whole}}
"""
    read = corpuscope.read_records(write("a.bib", text))
    assert read[["title", "journal", "year", "abstract", "doi"]].values.tolist()[:2] == [
        ['C# and "F#" in Canal', "Canal Life", "2021", "We saw 50 % of them", ""],
        ["Voles", "Canal Days", "2020", "", ""],
    ]
    assert len(read) == 3


@pytest.mark.parametrize("cell", ["TY  - JOUR\nTI  - Voles\nER  - ", "@article{a,\n title = {Voles}}", "PMID- 1"])
def test_a_table_may_quote_a_record_in_a_cell(write, cell):
    (file,) = read_record_files([write("a.csv", table(["title", "raw"], ['"Otters"', f'My "copy":\n{cell}']))])
    assert (file.format, [record.title for record in file.records]) == ("CSV", ['"Otters"'])


def prose(number, repeats=1):
    return " ".join([f"we walked along the towpath on {number} evenings and counted the otters that we saw"] * repeats)


def test_abstracts_and_years_under_unknown_names_are_read(write):
    rows = [[f"Otters {n}", prose(n), 2020 + n, "2024-05-01", prose(n + 9)] for n in range(3)]
    read = corpuscope.read_records(write("a.csv", table(["title", "Sisältö", "Vuosi", "Searched", "reason"], *rows)))
    assert read[["abstract", "year"]].values.tolist() == [[prose(n), str(2020 + n)] for n in range(3)]
    assert "'Sisältö'" in read.attrs["notes"][0]
    assert ris(write, f"N1  - {prose(1, 5)}\nN1  - ASReview_relevant").abstract == prose(1, 5)
    assert ris(write, f"N1  - {prose(1, 5)} RAYYAN-INCLUSION: {{}}").abstract == ""


@pytest.mark.parametrize("columns", [["Notes"], ["Aim", "Findings"]])
def test_a_table_whose_abstracts_are_in_doubt_is_refused(write, columns):
    rows = [[f"Otters {n}", *[prose(n, 5)] * len(columns)] for n in range(3)]
    with pytest.raises(InputError, match=f"cannot tell whether the abstracts are in '{columns[0]}'"):
        corpuscope.read_records(write("a.csv", table(["title", *columns], *rows)))


def test_a_column_beside_the_abstracts_does_not_fill_their_gaps(write):
    rows = [[f"Otters {n}", "Seen." * (n % 2), prose(n)] for n in range(4)]
    read = corpuscope.read_records(write("a.csv", table(["title", "abstract", "Aim"], *rows)))
    assert read.abstract.tolist() == ["", "Seen.", "", "Seen."]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("record", "whole"),
    [
        ("TY  - JOUR\nTI  - Otters\nER  - \n", "%s"),
        ("@article{a, title = {Otters}}\n", '@string{a = "b"}\n%s'),
        ("<record><title>Otters</title></record>", "<records>%s</records>"),
    ],
)
def test_too_many_records_are_refused_before_any_is_kept(write, monkeypatch, record, whole, encoding):
    monkeypatch.setattr(counting, "MAX_ROWS", 3)
    assert len(corpuscope.read_records(write("a", (whole % (record * 3)).encode(encoding)))) == 3
    for module in (tagged, bibtex, xml_records):
        monkeypatch.delattr(module, "make_record")
    with pytest.raises(InputError, match="more than the limit"):
        corpuscope.read_records(write("a", (whole % (record * 4)).encode(encoding)))


@pytest.mark.parametrize("value", ["x" * 1_000_001, ("x" * 100_000 + "\n") * 11], ids=["one line", "wrapped"])
def test_any_field_that_is_too_long_is_refused(write, value):
    with pytest.raises(InputError, match=r"record 1 .*longer than the limit"):
        ris(write, f"N1  - {value}")
