from dataclasses import replace

import pytest

from corpuscope.read.records.model import Record
from corpuscope.screening.duplicates import find_duplicates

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
