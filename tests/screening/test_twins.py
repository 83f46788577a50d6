"""Records that differ in a word of substance or in a registry number are possible duplicates, never a merge."""

from dataclasses import replace

import pytest
from screenings import PAST, paper, screened

from corpuscope.screening.duplicates.groups import find_duplicates
from corpuscope.screening.records.model import Record

FRAME = "Weekly text reminders and enrolment in a multicentre trial of {} at district hospitals of the northern coast"
BARE = Record("", [], authors="Abel, C; Dunn, F", year="2020")
POSTER = replace(BARE, journal="Chest Meetings", volume="7", pages="S12")
ARTICLE = replace(POSTER, pages="101-109")
PLACES = pytest.mark.parametrize("record", [BARE, POSTER, ARTICLE], ids=["bare", "poster", "article"])
OPPOSITES = [
    ("small cell lung cancer", "non-small cell lung cancer"),
    ("symptomatic stenosis", "asymptomatic stenosis"),
    ("microvascular disease", "macrovascular disease"),
    ("hypertension", "hypotension"),
    ("perineal pain", "peroneal pain"),
    ("dietary nitrate", "dietary nitrite"),
    ("hepatitis A", "hepatitis E"),
    ("HER2+ tumours", "HER2- tumours"),
    ("adults with asthma", "adults without asthma"),
    ("1.5 mg doses", "15 mg doses"),
    ("asthma", "severe asthma"),
]


def merged(a, b):
    return bool(find_duplicates([a, b]))


@PLACES
@pytest.mark.parametrize(
    "frame", [FRAME, "{} " + FRAME.format("care"), FRAME.format("care") + " {}"], ids=["middle", "start", "end"]
)
def test_a_word_keeps_records_apart_unless_an_identifier_joins_them(record, frame):
    for words in OPPOSITES:
        one, other = (replace(record, title=frame.format(word)) for word in words)
        assert not merged(one, other), words
        assert merged(replace(one, pmid="7"), replace(other, pmid="7")) or "mg" in words[0], words


@PLACES
@pytest.mark.parametrize(
    "words",
    [
        ("randomised paediatric tumour care", "randomized pediatric tumor care"),
        ("non-small-cell cancer", "nonsmall cell cancers"),
        ("the drug vs. placebo", "drug versus placebo"),
        ("TNF-α", "TNF-alpha"),
        ("diet & eculizumab", "diet and eculizamab"),
    ],
)
def test_a_spelling_does_not(record, words):
    assert merged(*(replace(record, title=FRAME.format(word)) for word in words))


def test_a_title_may_be_cut_in_a_word():
    title = FRAME.format("children and adolescents with severe asthma or other chronic respiratory disease")
    assert merged(replace(POSTER, title=title), replace(POSTER, title=title[:-2]))


def test_the_order_of_words_counts():
    assert not merged(*(replace(POSTER, title=FRAME.format(w)) for w in ("pain after rest", "rest after pain")))


def test_a_subtitle_may_be_added_to_an_article_but_not_to_a_poster():
    title = FRAME.format("asthma")
    for record in (ARTICLE, POSTER):
        assert merged(replace(record, title=title), replace(record, title=f"{title}: costs")) == (record is ARTICLE)


def test_a_record_without_a_title_does_not_join_twins():
    poster = replace(POSTER, abstract="Patients were sent a message each week, and more of them enrolled. " * 3)
    twins = [replace(poster, title=FRAME.format(word)) for word in OPPOSITES[0]]
    assert [len(group) for group in find_duplicates([*twins, poster])] == [2]


def test_abstracts_differ_by_a_word_but_not_by_their_headings():
    text = "{}: We wrote to 212 {} each week for a year, and counted those who enrolled. Most of them did so in winter."
    one = replace(BARE, title=FRAME.format("asthma"), abstract=text.format("Aim", "men"))
    assert merged(one, replace(one, abstract=text.format("PURPOSE", "men") + " Copyright 2020."))
    assert not merged(one, replace(one, abstract=text.format("Aim", "women")))


@pytest.mark.parametrize(
    "number", ["NCT0900000{}", "ISRCTN1234567{}", "ChiCTR-IOR-1700000{}", "EUCTR2015-00123{}-12-DE"]
)
@pytest.mark.parametrize("where", ["id", "journal", "abstract", "fields"])
def test_registry_numbers_are_found_wherever_they_stand(number, where):
    def trial(digit):
        own = number.format(digit)
        value = [("Trial ID", own)] if where == "fields" else f"A rinse against water, registered as {own}"
        return replace(BARE, title=FRAME.format("asthma"), **{where: value})

    assert merged(trial(1), trial(1))
    assert not merged(trial(1), trial(2))
    assert merged(replace(trial(1), pmid="7"), replace(trial(2), pmid="7"))


@pytest.mark.parametrize(
    "titles",
    [
        [FRAME.format(word) for word in OPPOSITES[0]],
        [f"南方山区乡村学校{word}教师的每日步行距离与午休时间长短之间关系的横断面调查" for word in "男女"],
        [f"गांव के स्कूलों में {word} की नींद और पढ़ाई के समय पर एक लंबा सर्वेक्षण" for word in ("लड़के", "लड़की")],
    ],
    ids=["English", "Chinese", "Hindi"],
)
def test_a_twin_of_a_past_record_is_listed_and_marked(write, titles):
    past = [*PAST[:-1], PAST[-1] | {"title": titles[0], "abstract": "", "year": "2020"}]
    run = screened(write, [paper(1, title=titles[1]), paper(2)], past=past)
    assert run.facts.counts.already_screened == 0
    assert "differ in a word" in run.sheet.set_index("id").possible_duplicate["1"]


def test_every_trial_of_a_series_is_listed_and_marked(write):
    run = screened(write, [paper(n, title=FRAME.format("asthma"), registry=f"NCT0900000{n}") for n in range(6)])
    assert run.sheet.possible_duplicate.str.contains("two registry numbers").tolist() == [True] * 6
