"""Screening over several rounds: sheets go out, are edited and come back, while search files are added."""

from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.stats import hypergeom
from screenings import PAST, SEARCH, paper, read_on, screened
from support import example_rows

from corpuscope import InputError
from corpuscope.plan.config import Config
from corpuscope.screening.chapter.figures import batch_figures
from corpuscope.screening.chapter.methods import screening_methods
from corpuscope.screening.ledger.fold import remarks
from corpuscope.screening.ledger.identity import Candidates
from corpuscope.screening.stages.flow import whole_review
from corpuscope.screening.stages.searches import read_searches
from corpuscope.screening.stopping import hypergeometric

LATE = [paper(number) for number in range(100, 105)]


@pytest.fixture
def screen(write):
    def screen(*searches, sheet=None, **options):
        run = screened(write, *searches, sheets=[] if sheet is None else [sheet], **options)
        return run.sheet, run

    return screen


def test_added_columns_follow_their_records_through_both_formats(screen):
    sheet = read_on(screen(SEARCH)[0], 2, 3)
    own = {"Code": "007", "reason": "1.50", "row": "1.50", "status": "a, b\nc", "source:told by": "Ü", "note": "'=1+1"}
    sheet = sheet.assign(**own, mine=sheet.id + "!", unused="")
    second, run = screen(SEARCH, sheet=sheet[::-1])
    third, _ = screen(SEARCH, sheet=run.files["ranked.xlsx"])
    for carried in (second, third):
        assert sorted(carried.columns) == sorted([*sheet.columns, "asreview_label"])
        assert carried.mine.tolist() == (carried.id + "!").tolist()
        assert carried[list(own)].drop_duplicates().to_dict("records") == [own]


def test_a_sheet_needs_a_decision_or_a_note(screen):
    sheet = screen(SEARCH)[0]
    assert set(screen(SEARCH, sheet=sheet.assign(note="later"))[0].note) == {"later"}
    with pytest.raises(InputError, match="column is empty"):
        screen(SEARCH, sheet=sheet)


def test_decisions_follow_fuller_copies_and_new_ids(screen):
    search = [*SEARCH[:8], paper(8, title="Editorial", year="2001"), paper(9, title="Editorial", year="2011")]
    sheet = read_on(screen(search)[0], 3, 7)
    sheet["note"] = sheet.id
    fuller = [row | {"title": row["title"].upper() + ".", "abstract": "In full."} for row in search[:4]]
    same_ids = [row | {"id": id} for row, id in zip(fuller, ["9", "8", "1", "0"], strict=True)]
    after, run = screen(search, same_ids, sheet=sheet)
    assert after[["note", "decision", "year"]].equals(sheet[["note", "decision", "year"]])
    assert after.set_index("note").id[["0", "8", "5"]].tolist() == ["search1.csv:9", "search0.csv:8", "5"]
    assert run.progress == (10, 3, 0, 0)


def test_two_decided_records_that_merge_keep_the_inclusion_and_both_notes(screen):
    search = [*SEARCH[:5], paper(5, doi="10.1000/x"), paper(6, title="Enquête 5", pmid="77")]
    bridge = [paper(5, id="b", doi="10.1000/x", pmid="77", abstract="In full.")]
    sheet = read_on(screen(search)[0], 0, 7)
    sheet = sheet.assign(note=sheet.id, decision=sheet.decision.mask(sheet.id == "6", "include"))
    after, run = screen(search, bridge, sheet=sheet)
    merged = after.set_index("id").loc["b"]
    assert (merged.decision, sorted(merged.note.split(" | "))) == ("include", ["5", "6"])
    assert run.progress == (6, 1, 0, 0)
    assert "an inclusion prevails: 1" in remarks(run.state, Candidates(run.records))[0]


SAVED = {
    "whole": lambda sheet: sheet,
    "sorted": lambda sheet: sheet.sort_values("title"),
    "decided rows": lambda sheet: sheet[sheet.decision != ""],
    "some rows deleted": lambda sheet: sheet.drop(sheet.index[-4:-2]),
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_sheet_without_versions_is_judged_by_its_rows(screen, saved):
    sheet = SAVED[saved](read_on(screen(SEARCH)[0], 8, 42).drop(columns="list_version"))
    carried, run = screen(SEARCH, sheet=sheet)
    assert run.facts.stopping.may_stop == (saved in ("whole", "sorted"))  # a row that it lacks counts as late
    for searches in ([SEARCH, LATE], [SEARCH + LATE]):
        carried, run = screen(*searches, sheet=sheet)
        assert run.facts.stopping.p == screen(*searches, sheet=carried)[1].facts.stopping.p == 1


def test_taking_a_late_file_away_again_restores_the_test(screen):
    sheet, _ = screen(SEARCH, LATE, sheet=read_on(screen(SEARCH)[0], 8, 42))
    assert screen(SEARCH, sheet=sheet)[1].facts.stopping.may_stop


def test_a_restarted_test_keeps_its_promise_where_reading_is_no_better_than_chance():
    """Six inclusions join a list on which 60 were found early, and are then read in random order."""
    random, before, met = np.random.default_rng(0), np.arange(600) < 60, {0: [], 600: []}
    for _ in range(100):
        ranked = np.append(before, random.permutation(100) < 6)
        for start, runs in met.items():
            read = next(n for n in range(600, 701, 10) if hypergeometric.may_stop(ranked[:n], 700, 0.95, 0.95, start))
            runs.append(ranked[:read].sum() >= 0.95 * 66)
    assert np.mean(met[0]) < 0.5
    assert np.mean(met[600]) >= 0.95


def methods_of(run):
    nothing = dict.fromkeys(["notice", "background", "merges_forced", "merges_undone", "possible_duplicates"], "")
    page = {"name": "c", "facts": run.facts, "config": Config(), "encoder": None, "evaluation": None, "coding": []}
    page["whole"] = whole_review(
        run.records, run.review, read_searches([], run.records), is_new=False, has_searches=False
    )
    return screening_methods(SimpleNamespace(**page, collection=SimpleNamespace(**nothing)))


def test_the_depth_read_is_never_given_as_a_cutoff(write):
    screen = partial(screened, write, SEARCH, past=example_rows("synthetic_trials.csv")[:200])
    run = screen()
    assert "cautious cut-off" in methods_of(run)
    run = screen(sheets=[read_on(run.sheet, 8, 49)])
    run.facts = replace(run.facts, cutoffs=replace(run.facts.cutoffs, expected=57, cautious=57))
    assert "cut-off" not in methods_of(run)
    assert "57" not in run.cards["How sure is the cut-off?"]
    legend = next(batch_figures(run.ranked, SimpleNamespace(findings=run.facts))).figure.axes[0].get_legend()
    assert [label.get_text() for label in legend.get_texts()] == ["down to your last decision"]


def test_the_methods_say_who_read_in_how_many_rounds_and_how_it_ended(screen, write):
    team = partial(screened, write, SEARCH, SEARCH[:4], screeners=["a", "b"])
    run = team()
    for reading, ending in (([(8, 2), (7, 3)], "did not yet allow"), ([(0, 40)] * 2, "ended with 10 records unread")):
        run = team(
            sheets=[read_on(run.table(f"ranked_for_{n}.xlsx"), *own) for n, own in zip("ab", reading, strict=True)]
        )
        assert ending in methods_of(run)
    for part in (
        "removed 4 duplicates",
        "screened 50 of the other 60",
        "in 2 rounds",
        "2 screeners",
        "disagreed on 1 ",
    ):
        assert part in methods_of(run)


def test_a_record_that_is_now_in_the_history_is_closed_and_a_contradiction_is_named(screen):
    sheet = read_on(screen(SEARCH)[0], 2, 3)
    again = PAST[0] | {"abstract": "", "year": "2020", "included": "0", "id": "past", "title": sheet.title[0]}
    sheet, run = screen(SEARCH, sheet=sheet, past=[*PAST, again])
    assert (len(sheet), run.progress) == (59, (4, 1, 0, 0))
    assert "the history has as excluded" in remarks(run.state, Candidates(run.records))[0]


@pytest.mark.parametrize("has_journal", [True, False])
def test_late_records_come_first_and_then_the_earlier_reading_counts_again(screen, tmp_path, has_journal):
    screen = partial(screen, journal=tmp_path / "reading" if has_journal else None)
    sheet = read_on(screen(SEARCH)[0], 8, 42)
    before = screen(SEARCH, sheet=sheet)[1].facts.stopping
    sheet, run = screen(SEARCH, LATE, sheet=sheet)
    assert set(sheet.id[50:55]) == {row["id"] for row in LATE}
    assert (before.may_stop, run.facts.stopping.p, run.facts.stopping.further_exclusions) == (True, 1, 5)
    assert not screen(SEARCH, LATE, sheet=read_on(sheet, 0, 4))[1].facts.stopping.may_stop
    assert screen(SEARCH, LATE, sheet=read_on(sheet, 0, 5))[1].facts.stopping.p == before.p


def test_a_very_large_late_file_starts_the_test_afresh(screen):
    searches = SEARCH, [paper(number) for number in range(100, 400)]
    sheet, run = screen(*searches, sheet=read_on(screen(SEARCH)[0], 8, 42))
    assert "restarted after decision 50" in run.cards["May I stop?"]
    # With 8 found, 3 more would put recall below 80%: the chance of none of them in 40 of the 310 unread.
    assert screen(*searches, sheet=read_on(sheet, 0, 40))[1].facts.stopping.p == pytest.approx(
        hypergeom.pmf(0, 310, 3, 40)
    )
