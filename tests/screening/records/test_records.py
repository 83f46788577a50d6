import csv

import pytest
from screenings import read_decisions
from support import SHARED, needs_data

import corpuscope
from corpuscope import InputError
from corpuscope.screening.records.exports import read_record_files

ONE_RECORD = {
    "ris": "\ufeff1.\nTY  - JOUR\nT1  - Mice on\nwheels\nA1  - Ab, C\nA1  - De, F\nY1  - "
    "2020//\nAB  - They ran 5% more.\n"
    "AB  - Copyright of a publisher\nSP  - 1\nEP  - 9\nDO  - https://doi.org/10.1000/XY\nER  -\n",
    "medline": "PMID- 5\nTI  - Mice on\n      wheels\nFAU - Ab, C\nAU  - Ab C\nFAU - De, F\nDP  - 2020 May\n"
    "AB  - They ran 5% more.\nPG  - 1-9\nAID - S1 [pii]\nAID - 10.1000/xy [doi]\n",
    "wos": "FN Web of Science\nVR 1.0\nPT J\nAU Ab, C\n   De, F\nTI Mice on\n   wheels\nAB They ran 5% more.\nPY 2020\n"
    "ZZ unknown\nBP 1\nEP 9\nDI 10.1000/xy\nER\n\nEF",
    "wos tab": (
        "PT\tAU\tTI\tID\tAB\tPY\tBP\tEP\tDI\tUT\nJ\tAb, C; De, F\tMice on wheels\tk\tThey ran "
        "5% more.\t2020\t1\t9\t10.1000/xy\tW\t\n"
    ),
    "bibtex": "@article{k,\n title={{Mice} on wheels}, author={Ab, C and De, F}, year=2020, note={a}, note={b},\n"
    " abstract={They ran 5\\% more.}, pages={1--9}, doi={10.1000/xy}}",
    "endnote": "<xml><records><record><contributors><authors><author>Ab, C</author><author>De, F</author></authors>"
    "</contributors><titles><title><style>Mice on </style><style>wheels</style></title></titles><pages>1-9</pages>"
    "<dates><year>2020</year></dates><abstract>They ran 5% more.</abstract>"
    "<electronic-resource-num>10.1000/xy</electronic-resource-num></record></records></xml>",
    "csv": (
        'Query,mice\nTitle,Authors,Year,Abstract Note,Pages,DOI\nMice on wheels,"Ab, C; De, '
        'F",2020,They ran 5% more.,1-9,10.1000/xy\n'
    ),
}


@pytest.mark.parametrize("format", ONE_RECORD)
def test_every_format_gives_the_same_record(write, format):
    (record,) = corpuscope.read_records(write("export.txt", ONE_RECORD[format])).itertuples()
    found = (record.title, record.authors, record.year, record.abstract, record.pages, record.doi)
    assert found == ("Mice on wheels", "Ab, C; De, F", "2020", "They ran 5% more.", "1-9", "10.1000/xy")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (ONE_RECORD["ris"] + "TY  - JOUR\nTI  - Cut", "record 2 .*cut short"),
        ("TY  - JOUR\nTI  - No end\n" + ONE_RECORD["ris"], "record 1 .*cut short"),
        (ONE_RECORD["ris"] + "TI  - No start\nER  -\n", "without its TY"),
        (ONE_RECORD["medline"] + "SO  - J 2020\n\nPMID- 6\nTI  - Cu", "record 2 .*cut short"),
        (ONE_RECORD["wos"][:-10], "record 1 .*cut short"),
        (ONE_RECORD["bibtex"] + "\n@article{j,\n title={Cu", "record 2 .*cut short"),
        (ONE_RECORD["endnote"][:-20], "cut short"),
        ("name,size\na,1\n", "no title or abstract column"),
    ],
    ids=range(8),
)
def test_no_record_is_lost_silently(write, content, message):
    with pytest.raises(InputError, match=f"export.txt.*{message}"):
        corpuscope.read_records(write("export.txt", content))


def test_decisions_in_the_usual_words(write):
    def decisions(*values):
        (file,) = read_record_files([write("past.csv", "title,Included\n" + "".join(f"A study,{v}\n" for v in values))])
        return read_decisions(file, None)

    assert decisions("1", "0", "1.0", "Yes", "no", "Included", "EXCLUDED") == [
        True,
        False,
        True,
        True,
        False,
        True,
        False,
    ]
    with pytest.raises(InputError, match=r"past.csv, line 3 \('A study'\): 'later' is not a decision"):
        decisions("1", "later")
    assert decisions("", "maybe") == [None, True]


@needs_data
def test_all_real_exports_have_their_known_counts():
    with (SHARED / "exports" / "EXPECTED.csv").open() as stream:
        expected = {row["file"]: (int(row["records"]), int(row["with_abstract"])) for row in csv.DictReader(stream)}
    read = {file: corpuscope.read_records(SHARED / "exports" / file) for file in expected}
    assert len(expected) == 70
    assert {file: (len(table), (table.abstract != "").sum()) for file, table in read.items()} == expected
