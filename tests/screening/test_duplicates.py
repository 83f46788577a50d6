from dataclasses import replace

import pytest

from corpuscope.screening.duplicates.groups import find_duplicates
from corpuscope.screening.records.model import Record

TITLE = "Text reminders and enrolment in a trial of male patients with asthma"
ARTICLE = Record("", [], "", TITLE, "", "Abel, C; Dunn, F", "2020", "Nature Reviews Nephrology", "7", "2", "101-109")
BARE = Record("", [], title=TITLE)


def merged(a, b):
    return bool(find_duplicates([a, b]))


@pytest.mark.parametrize(
    "change",
    [
        {"title": TITLE.upper() + "."},
        {"title": f"[{TITLE}]. [Review] [12 refs] [German]"},
        {"title": TITLE + ".[Erratum appears in Nat Rev. 2021;8:1]"},
        {"title": TITLE.replace("enrolment", "enrollment"), "journal": "Nat Rev Nephrol", "pages": "101-9"},
        {"title": "Erinnerungen und Teilnahme an einer Studie"},
        {"year": "2019", "volume": "", "issue": "", "pages": ""},
        {"authors": "", "journal": "", "volume": "", "pages": ""},
    ],
    ids=str,
)
def test_databases_differ_about_one_article(change):
    assert merged(ARTICLE, replace(ARTICLE, **change))


@pytest.mark.parametrize("record", [ARTICLE, BARE, replace(ARTICLE, doi="10.1000/a")], ids=["cited", "bare", "doi"])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (TITLE, f"Erratum: {TITLE}"),
        (TITLE, f"Correction to: {TITLE}"),
        (TITLE, f"{TITLE} (vol 7, pg 101, 2020)"),
        (TITLE, f"{TITLE} [Corrigendum]"),
        (TITLE, f"{TITLE} - Reply"),
        (f"{TITLE}. Part I", f"{TITLE}. Part II"),
        (TITLE, f"{TITLE}: part II"),
        (f"{TITLE}: part A", f"{TITLE}: part B"),
    ],
)
def test_errata_and_further_parts_stay(record, first, second):
    assert not merged(replace(record, title=first), replace(record, title=second))


def test_one_erratum_from_two_databases_is_merged():
    hyphenated = TITLE.replace("reminders", "re-minders")
    cited = replace(ARTICLE, title=f"{TITLE} (vol 7, pg 101, 2020)", pages="616")
    assert merged(cited, replace(cited, title=f"Erratum: {hyphenated} (Nature Reviews (M"))


def test_like_titles_of_different_studies_stay():
    assert not merged(BARE, replace(BARE, title=TITLE.replace("male", "female")))
    assert not merged(replace(BARE, doi="10.1000/a"), replace(BARE, doi="10.1000/b"))
    assert not merged(replace(BARE, title="Editorial"), replace(BARE, title="Editorial"))
    assert not merged(ARTICLE, replace(ARTICLE, journal="Congress Abstracts", volume="31", pages="S4"))
    assert not merged(ARTICLE, replace(ARTICLE, issue="9", pages="880"))
    reply = replace(ARTICLE, title=f"Response to: {TITLE}", pages="")
    assert not merged(reply, replace(reply, title="Response to: Dialysis in older adults"))
    supplement = replace(BARE, doi="10.1000/supplement")
    assert not merged(supplement, replace(supplement, title="Another abstract from the same meeting"))


def test_a_bare_record_does_not_bridge_two_different_ones():
    (group,) = find_duplicates([replace(BARE, doi="10.1000/a"), BARE, replace(BARE, doi="10.1000/b")])
    assert [position for position, _ in group] in ([0, 1], [1, 2])


@pytest.mark.parametrize("shared", [{}, {"pages": "1-12", "volume": ""}, {"doi": "10.1000/a"}, {"pmid": "7"}], ids=str)
def test_unrelated_titles_and_abstracts_are_never_merged(shared):
    one = replace(ARTICLE, abstract="Patients were sent a message each week, and more of them enrolled.", **shared)
    other = replace(one, title="Dialysis at home in winter", abstract="We visited forty houses to check their pumps.")
    assert not merged(one, other)


def test_identical_records_merge_however_short_their_title():
    report = Record("", [], title="Annual report", authors="Canal Trust", year="2020")
    assert merged(report, replace(report))
    assert not merged(report, replace(report, year="2021"))


def test_twin_trial_registrations_stay():
    trial = replace(BARE, id="NCT00000001", abstract="Reminders against usual care.")
    assert merged(trial, replace(trial))
    assert not merged(trial, replace(trial, id="NCT00000002"))


def test_a_copy_is_found_among_many_editorials():
    editorials = [replace(ARTICLE, title="Editorial", volume=str(n), pages=str(n)) for n in range(1, 200)]
    (group,) = find_duplicates([*editorials, replace(editorials[70], year="2021")])
    assert [position for position, _ in group] == [70, 199]
