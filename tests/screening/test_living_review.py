"""Merges that people force or undo, and a review that goes on for years."""

import pandas as pd
import pytest
from screenings import PAST, SEARCH, paper, read_on, screened
from support import example_rows

from corpuscope import InputError
from corpuscope.screening.duplicates.possible_duplicates import possible_duplicates, rulings_table

TITLE = "Telephone reminders and the retention of older adults in a trial of exercise"


def cited(id, **changes):
    return paper(0, id=id, title=TITLE, authors="Lind, K", journal="Trials") | changes


PLAIN = [row | {"authors": "", "journal": ""} for row in SEARCH[:12]]
PREPRINT = cited("pre", title=TITLE.replace("a trial", "trials"), journal="medRxiv", year="2018")


def ruled(run, answer, id):
    table = rulings_table(run.collection, possible_duplicates(run.collection))
    return table.assign(same=table.same.mask((table.id == id) | (table.other_id == id), answer))


@pytest.mark.parametrize(
    ("one", "other", "reason"),
    [
        (cited("a"), PREPRINT, "a preprint"),
        (cited("a"), cited("b", journal="Yearbook of Geriatrics", year="2023"), "reprint"),
        (cited("a", doi="10.1000/x"), cited("b", title="Wie man Ältere hält", doi="10.1000/x"), "two titles"),
    ],
)
def test_possible_duplicates_are_listed_and_marked(write, one, other, reason):
    run = screened(write, [*PLAIN, one, other])
    (pair,) = possible_duplicates(run.collection).itertuples()
    assert ({pair.id, pair.other_id}, reason in pair.reason) == ({one["id"], other["id"]}, True)
    marked = run.sheet.set_index("id").possible_duplicate
    assert marked[one["id"]].startswith(f"{other['id']} (rank ")
    assert (marked != "").sum() == 2


def test_a_forced_merge_lasts_and_keeps_the_inclusion_and_the_test(write):
    search = [*PLAIN, cited("a"), PREPRINT]
    start = screened(write, search)
    sheet = read_on(start.sheet, 0, 14)
    sheet = sheet.assign(decision=sheet.decision.mask(sheet.id == "pre", "include"))
    renumbered = [row | {"id": f"new{number}"} for number, row in enumerate(search)]
    run = screened(write, renumbered, sheets=[sheet[sheet.decision != ""]], merges=[ruled(start, "yes", "pre")])
    assert (run.progress, run.facts.prisma.duplicates) == ((13, 1, 0, 0), 1)
    assert len(screened(write, search, merges=[ruled(run, "", "nobody")]).sheet) == 13
    next_year = screened(write, [PREPRINT, cited("a"), cited("c", title="New")], past=run.next_history)
    assert next_year.sheet.id.tolist() == ["c"]


def test_an_undone_merge_lasts_into_the_next_year(write):
    search = [*PLAIN, cited("a", doi="10.1000/x"), cited("b", doi="10.1000/x", abstract="In full.")]
    start = screened(write, search)
    merges = [ruled(start, "no", "a")]
    run = screened(write, search, merges=merges)
    assert (len(start.sheet), len(run.sheet), len(possible_duplicates(run.collection))) == (13, 14, 0)
    sheet = run.sheet.assign(decision=["include" if id == "a" else "exclude" for id in run.sheet.id])
    run = screened(write, search, merges=merges, sheets=[sheet])
    for _ in range(2):
        run = screened(write, [*search, cited("c", title="New")], past=run.next_history)
        assert (run.facts.history.included, len(run.sheet)) == (sum(row["included"] == "1" for row in PAST) + 1, 1)
        assert run.facts.history.included + run.facts.history.excluded == len(PAST) + 14


def test_rulings_written_by_hand(write):
    assert len(screened(write, PLAIN, merges=["id,other_id,same\n1,2,yes\n2,3,Yes\n"]).sheet) == 10
    for rows, message in {
        "1,2,yes\n2,3,yes\n1,3,no\n": "other merges join the two",
        "1,99,yes\n": "line 2: no record has the id '99'",
        "1,2,perhaps\n2,3,hm\n": "line 2: 'perhaps'.*line 3: 'hm'",
    }.items():
        with pytest.raises(InputError, match=message):
            screened(write, PLAIN, merges=["id,other_id,same\n" + rows])


def test_three_years_in_a_row(write):
    """Each search returns all earlier records too, under new ids. One is too bare to be matched by its citation."""
    rows = [{key: row[key] for key in ("title", "abstract", "year")} for row in example_rows("synthetic_trials.csv")]
    bare = {"title": "Editorial", "abstract": "", "year": "2020"}
    past, decided, left = PAST, {row["title"]: row["included"] == "1" for row in PAST}, set()
    for year in range(3):
        search = [bare, *rows[50 : 90 + 30 * year]][:: -1 if year == 1 else 1]
        search = [row | {"id": str(number)} for number, row in enumerate(search)]
        start = screened(write, search, past=past)
        assert sorted(start.sheet.title) == sorted({row["title"] for row in search} - decided.keys())
        assert left <= set(start.sheet.title)
        history = start.facts.history
        assert (history.included, history.excluded) == (sum(decided.values()), len(decided) - sum(decided.values()))

        sheet = read_on(start.sheet, 3, 12).assign(screener="Ana")
        sheet.loc[sheet.title == "Editorial", "decision"] = "exclude"
        sheet.loc[0, ["decision", "note"]] = "maybe", f"year {year}"
        run = screened(write, search, past=past, sheets=[sheet])
        decided |= {row.title: row.decision != "exclude" for row in sheet.itertuples() if row.decision}
        left, past = set(sheet.title[sheet.decision == ""]), run.next_history
        assert sorted(past.title[past.decision == "unread"]) == sorted(left)
        assert sorted(past.title[past.decision != "unread"]) == sorted(decided)
    assert sorted(past.note[past.decision == "maybe"]) == ["year 0", "year 1", "year 2"]

    elsewhere = screened(write, SEARCH[:3], past=past)
    carried = elsewhere.next_history
    pd.testing.assert_series_equal(
        carried.decision.value_counts(),
        pd.concat([past.decision, pd.Series(["unread"] * 3, name="decision")]).value_counts(),
    )
