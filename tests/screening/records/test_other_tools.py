"""Decisions and records on their way to and from ASReview, Rayyan and spreadsheets."""

import io
import json
import sqlite3
import zipfile
from contextlib import closing

import openpyxl
import pytest
import rispy
from screenings import SEARCH, paper, read_decisions, read_on, screened

from corpuscope import InputError
from corpuscope.screening.records.decisions import read_votes
from corpuscope.screening.records.exports import read_record_files
from corpuscope.screening.sheets.ris import ris_record

DATA = "title,journal,included\nOtters,Canal Life,0\n,,\n\nVoles,Canal Life,1\nNewts,Pond Life,1\n"
TITLES = ["Otters", "", "Voles", "Newts"]


def database(**tables):
    with closing(sqlite3.connect(":memory:")) as connection:
        for name, (columns, rows) in tables.items():
            connection.execute(f"CREATE TABLE {name} ({columns})")
            connection.executemany(f"INSERT INTO {name} VALUES ({','.join('?' * len(rows[0]))})", rows)
        connection.commit()
        return connection.serialize()


def project(version, data=DATA):
    results = (
        f"record_id, label, {'notes' if version == 1 else 'note'}",
        [(2, 0, "mice"), (0, 1, None), (3, None, None)],
    )
    copies = [(row, title, "", "[]", None, None) for row, title in enumerate(TITLES)]
    record = ("record_id, title, abstract, authors, year, doi", copies)
    settings = {"dataset_path": "a.csv"} if version == 1 else {"datasets": [{"name": "a.csv"}]}
    members = {
        1: {"reviews/r/results.sql": database(results=results, record_table=("record_id", [(n,) for n in range(4)]))},
        2: {"reviews/r/results.db": database(results=results), "data_store.db": database(record=record)},
        3: {"results.db": database(results=results, record=record)},
    }[version] | {"project.json": json.dumps(settings | {"reviews": [{"id": "r"}]}), "data/a.csv": data}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def history(write, name, content):
    (file,) = read_record_files([write(name, content)])
    return file


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_project_gives_its_own_decisions(write, version):
    file = history(write, "p.asreview", project(version))
    assert [(r.title, r.journal[:4]) for r in file.records] == [
        ("Otters", "Cana"),
        ("Voles", "Cana"),
        ("Newts", "Pond"),
    ]
    assert read_decisions(file, None) == read_decisions(file, "included") == [True, False, None]
    assert read_votes(file, None)[1][0].note == "mice"


def test_no_decision_moves_when_the_imported_file_does_not_line_up(write):
    shorter = "title\nVoles\nNewts\n"
    with pytest.raises(InputError, match="do not line up with the project's 4 records"):
        history(write, "p.asreview", project(1, shorter))
    file = history(write, "p.asreview", project(3, shorter))
    decisions = dict(zip((record.title for record in file.records), read_decisions(file, None), strict=True))
    assert decisions == {"Otters": True, "Voles": False, "Newts": None}


def test_a_sheet_that_has_been_through_asreview_keeps_all_its_labels(write):
    sheet = screened(write, SEARCH, sheets=[read_on(screened(write, SEARCH).sheet, 1, 1)]).sheet
    sheet["asreview_label"] = ["1", "0", "1"] + ["0"] * 57
    assert read_decisions(history(write, "a.csv", sheet.to_csv()), None) == [True, False, True] + [False] * 57
    assert screened(write, SEARCH, sheets=[sheet]).progress[:2] == (60, 2)
    sheet.loc[1, "asreview_label"] = "1"
    assert screened(write, SEARCH, sheets=[sheet]).progress[:2] == (60, 3)
    file = history(write, "a.csv", sheet.to_csv())
    with pytest.raises(InputError, match=r"line 3 .*contradict.*--label decision or --label asreview_label"):
        read_decisions(file, None)
    assert read_decisions(file, "asreview_label")[:3] == [True] * 3


def test_the_notes_of_both_tools_count(write):
    rayyan = 'RAYYAN-INCLUSION: {"Ana"=>"Excluded"}'
    notes = [["ASReview_relevant"], [rayyan], ["ASReview_not_seen", rayyan], ["ASReview_relevant", rayyan], []]
    text = "".join("TY  - JOUR\nTI  - A\n" + "".join(f"N1  - {n}\n" for n in each) + "ER  - \n" for each in notes)
    assert read_decisions(history(write, "a.ris", text), None) == [True, False, False, True, None]
    table = f"title,asreview_label,notes\nA,1,\nB,,{rayyan}\nC,,\n"
    assert read_decisions(history(write, "a.csv", table), None) == [True, False, None]


def exported(write, text, decided=()):
    file = history(write, "export", text)
    ranked = {"id": "r", "rank": 1, "probability": 0.5, "decision": "", "screen": True, "has_abstract": True}
    was_ris = file.format == "RIS"
    return rispy.loads(
        "".join(ris_record(vars(r) | ranked, r.fields, was_ris=was_ris, decided=decided) for r in file.records)
    )


@pytest.mark.parametrize(
    ("note", "kept"),
    [
        ("Ask Ana. ASReview_not_seen", "Ask Ana."),
        ("<p>ASReview_relevant</p><p>Ask Ana.</p>", "<p>Ask Ana.</p>"),
        (
            'Hm | RAYYAN-INCLUSION: {"B"=>"Excluded"} | RAYYAN-EXCLUSION-REASONS: mice | RAYYAN-LABELS: x',
            "Hm | RAYYAN-LABELS: x",
        ),
    ],
)
def test_a_new_decision_replaces_only_the_old_mark(write, note, kept):
    (record,) = exported(write, f"TY  - JOUR\nTI  - A\nN1  - {note}\nER  - \n", ["ASReview_irrelevant"])
    assert record["notes"][::2] == [kept, "ASReview_irrelevant"]


def test_all_titles_and_abstracts_leave_under_one_tag(write):
    text = "TY  - JOUR\nTI  - A\nAB  - One.\nAB  - Two.\nER  - \nTY  - JOUR\nT1  - B\nN2  - Three.\nER  - \n"
    assert [(r["title"], r["abstract"]) for r in exported(write, text)] == [("A", "One. Two."), ("B", "Three.")]


def test_other_formats_keep_their_type_and_keywords(write):
    (book,) = exported(
        write, "@book{a, title = {Otters}, keywords = {canals, fish}, publisher = {Reed}, note = {Lent}}"
    )
    assert (book["type_of_reference"], book["keywords"], book["publisher"]) == ("BOOK", ["canals", "fish"], "Reed")
    assert book["notes"][0] == "Lent"
    endnote = '<xml><record><ref-type name="Book Section">5</ref-type><title>Voles</title></record></xml>'
    assert exported(write, endnote)[0]["type_of_reference"] == "CHAP"
    medline = "PMID- 7\nOWN - NLM\nTI  - Otters\nPT  - Journal Article\nMH  - Otters, Giant\nOT  - canals\n"
    (article,) = exported(write, medline + "".join(f"PHST- 2020/01/{day}\n" for day in range(10, 30)))
    assert (article["type_of_reference"], article["keywords"]) == ("JOUR", ["Otters, Giant", "canals"])
    assert len(article["notes"]) == 2
    assert "PHST: 2020/01/29" in article["notes"][0]


def tabs(main, other):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for tab, rows in ((book.active, main), (book.create_sheet("Done"), other)):
        for row in rows:
            tab.append(row)
    book.save(content)
    return content.getvalue()


def test_decisions_on_another_tab_are_never_passed_over(write):
    sheet = read_on(screened(write, SEARCH).table("ranked.xlsx"), 3, 4)
    header, rows = list(sheet), sheet.values.tolist()
    cut = rows[:5]
    for moved in (cut, [header, *cut], [["", *row] for row in cut], [row[:3] for row in cut]):
        with pytest.raises(InputError, match="tab 'Done', row "):
            screened(write, SEARCH, sheets=[tabs([header, *rows[5:]], moved)])
    for harmless in ([header, *cut], [["include", "3"], ["exclude", "4"]]):
        assert screened(write, SEARCH, sheets=[tabs([header, *rows], harmless)]).progress[:2] == (7, 3)


def test_a_ruling_finds_its_records_after_more_of_their_fields_are_read(write):
    one, other = paper(1), paper(2)
    ruling = {"id": "1", "other_id": "2", "same": "yes", "key": "kold1", "other_key": "kold2", "title": one["title"]}
    for title, listed in ((other["title"], 59), ("Another paper", 60)):
        assert len(screened(write, SEARCH, merges=[[ruling | {"other_title": title}]]).ranked) == listed
