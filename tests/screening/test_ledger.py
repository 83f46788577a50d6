"""Maybes, changed minds, several screeners and their conflicts."""

import io
from functools import partial

import numpy as np
import openpyxl
import pandas as pd
import pytest
import rispy
from scipy.stats import hypergeom
from screenings import PAST, SEARCH, paper, read_on, screened, with_cells
from sklearn.metrics import cohen_kappa_score

from corpuscope import InputError
from corpuscope.core.write.csv_table import read_csv
from corpuscope.screening.counts import prisma_table
from corpuscope.screening.ledger.ledger import Ledger
from corpuscope.screening.ledger.marks import Mark, Team
from corpuscope.screening.ledger.team import conflicts_table, ledger_table
from corpuscope.screening.records.decisions import read_votes
from corpuscope.screening.records.exports import read_record_files
from corpuscope.screening.records.votes import RecordVote
from corpuscope.screening.stages.queues import waiting_for

ANA, BEN = "ranked_for_ana.xlsx", "ranked_for_ben.xlsx"


@pytest.fixture
def screen(write):
    return lambda *sheets, **options: screened(write, SEARCH, sheets=sheets, **options)


@pytest.fixture
def pair(screen):
    return partial(screen, screeners=["Ana", "Ben"])


def entries(run, *columns):
    return list(ledger_table(run.ledger, run.ranked)[list(columns)].itertuples(index=False, name=None))


def test_a_maybe_counts_as_an_inclusion_for_stopping(screen):
    sheet = read_on(screen().sheet, 8, 30)
    sure, unsure = (screen(with_cells(sheet, 20, decision=word)) for word in ("include", "Maybe"))
    assert unsure.facts.stopping == sure.facts.stopping != screen(sheet).facts.stopping
    assert (unsure.sheet.decision[20], unsure.facts.prisma.maybe, unsure.facts.prisma.sought) == ("maybe", 1, 9)


def test_the_newest_entry_counts_whichever_sheets_are_passed(screen):
    first = read_on(screen().sheet, 2, 2)
    second = with_cells(read_on(screen(first).sheet, 0, 1), 0, decision="exclude", reason="on reflection")
    third = with_cells(screen(second).sheet, 4, decision="")
    expected = [("exclude", "on reflection", 2), ("include", "", 1), ("exclude", "", 1), ("exclude", "", 1)]
    for sheets in ([third], [first, second, third], [third, first, second]):
        assert entries(screen(*sheets), "decision", "reason", "round") == expected
    # Someone goes on in an old sheet, after a new one has been made of it.
    late = with_cells(second, 1, decision="maybe")
    assert screen(late, screen(second).sheet).sheet.decision[1] == "maybe"


def test_sheets_of_version_0_1_0_are_put_in_order_by_what_they_hold(screen):
    old = ["rank", "id", "title", "decision"]
    first = read_on(screen().sheet, 2, 2)[old]
    second = first.iloc[[*range(4), *range(59, 3, -1)]].assign(rank=range(1, 61)).reset_index(drop=True)
    second = with_cells(read_on(second, 0, 1), 0, decision="exclude").assign(round="pilot")
    run = screen(second, first)
    assert entries(run, "decision", "round") == [(word, 2) for word in ("exclude", "include", *["exclude"] * 3)]
    assert set(run.sheet["round (own)"]) == {"pilot"}


def test_every_bad_cell_is_named_at_once(screen, write):
    sheet = read_on(screen().sheet, 2, 9)
    one = with_cells(with_cells(sheet, 1, decision="inclde", rank="2nd"), 7, decision="inclde")
    with pytest.raises(InputError) as raised:
        screen(one, with_cells(sheet, 3, screener="Bne"), screeners=["Ana", "Ben"])
    for part in (
        "4 cells",
        "mine0.csv, line 3, line 9: 'inclde'",
        "line 3: the rank '2nd'",
        "mine1.csv, line 5: 'Bne'",
    ):
        assert part in str(raised.value)


def test_a_skipped_row_is_named(screen):
    sheet = with_cells(read_on(screen().sheet, 2, 9), 4, decision="")
    run = screen(sheet)
    assert run.facts.stopping is None
    assert f"rank 5 ({sheet.id[4]}, 'Survey number {sheet.id[4]} " in run.cards["May I stop?"]


def test_a_blind_sheet_is_the_same_whatever_the_other_decided(pair):
    start = pair()
    ben, seen = read_on(start.table(BEN), 1, 2), []
    for inclusions in (0, 9):
        ana = read_on(start.table(ANA), inclusions, 10 - inclusions).assign(note=f"{inclusions} fit", mine="x")
        seen.append(pair(ana, ben).table(BEN))
    pd.testing.assert_frame_equal(seen[0][:10], seen[1][:10])
    assert seen[0].decision[:4].tolist() == ["include", "exclude", "exclude", ""]
    assert not {"probability", "votes", "mine"} & set(seen[0])


def test_conflicts_count_as_maybe_until_they_are_settled(pair):
    start = pair()
    ana = with_cells(read_on(start.table(ANA), 6, 14), 12, decision="maybe")
    ben = read_on(start.table(BEN), 4, 16)
    run = pair(ana, ben)
    assert run.facts.team.kappa == pytest.approx(cohen_kappa_score(ana.decision[:20], ben.decision[:20]))
    listed = conflicts_table(run.ledger, run.ranked)
    assert (list(listed), listed.id.tolist()) == (["id", "title", "Ana", "Ben"], ana.id[[4, 5, 12]].tolist())
    assert run.sheet.decision[[3, 4, 5, 6, 12]].tolist() == ["include", "maybe", "maybe", "exclude", "maybe"]

    for settling in (run.table("conflicts.xlsx"), listed.reset_index(drop=True).assign(decision="")):
        after = pair(run.table(ANA), run.table(BEN), with_cells(settling, 0, decision="exclude"))
        assert (after.sheet.decision[4], after.facts.team.open_conflicts) == ("exclude", 2)
        assert (after.facts.team.kappa, after.facts.decided.before_restart) == (run.facts.team.kappa, 0)
    latest = [after.table(name) for name in (ANA, BEN, "conflicts.xlsx")]
    for sheets in (latest, [after.sheet], [ledger_table(after.ledger, after.ranked)], [*latest, after.sheet, ana]):
        again = pair(*sheets)
        assert (again.ledger.marks, again.facts.stopping) == (after.ledger.marks, after.facts.stopping)

    both_include = pair(latest[0], with_cells(latest[1], 4, decision="include"), latest[2])
    assert both_include.sheet.decision[4] == "include"
    assert pair(with_cells(after.sheet, 5, decision="include")).facts.team.settled_conflicts == 2


@pytest.mark.parametrize("names", [("Ana", "Ben"), ("", "")], ids=["named once", "unnamed"])
def test_two_copies_of_one_sheet_are_two_screeners(screen, names):
    sheet = screen().sheet
    copies = [with_cells(read_on(sheet, 3 + n, 7 - n), 0, screener=name) for n, name in enumerate(names)]
    run = screen(*copies)
    assert run.facts.team.decisions == {name or f"mine{n}": 10 for n, name in enumerate(names)}
    assert (run.facts.team.open_conflicts, run.progress) == (1, (10, 4, 0, 0))


def test_the_test_waits_for_the_slower_of_two_screeners(screen, pair):
    start = pair()
    run = pair(read_on(start.table(ANA), 8, 45), read_on(start.table(BEN), 8, 10))
    assert run.facts.stopping.p == screen(read_on(screen().sheet, 8, 10)).facts.stopping.p > 0.05
    assert "rank 19 (" in run.cards["May I stop?"]
    assert "by Ben" in run.cards["May I stop?"]


def test_shares_cover_the_list_once_and_reading_ahead_is_no_evidence(pair):
    start = pair(per_record=1)
    ana, ben = start.table(ANA), start.table(BEN)
    assert (ana["rank"][:2].tolist(), sorted([*ana.id, *ben.id])) == (["1", "3"], sorted(start.sheet.id))
    run = pair(read_on(ana, 4, 26), read_on(ben, 4, 2), per_record=1)
    # Ranks 1 to 13 are unbroken, and end in 5 exclusions. 24 are unread, and 3 more inclusions would miss the target.
    assert run.facts.stopping.p == pytest.approx(hypergeom.pmf(0, 24 + 5, 3, 5))
    ana, ben = run.table(ANA), run.table(BEN)
    assert [(sheet.decision == "").sum() for sheet in (ana, ben)] == [12, 12]
    done = pair(read_on(ana, 0, 12), read_on(ben, 0, 12), per_record=1)
    assert (done.progress, done.facts.stopping.may_stop) == ((60, 8, 0, 0), True)


def test_decisions_without_ranks_are_found_but_no_evidence(screen):
    run = screen(read_on(screen().sheet, 8, 45)[["id", "decision"]])
    assert (run.progress, run.facts.stopping.p) == ((53, 8, 0, 53), 1)


def test_shares_on_the_page_start_apart_and_leave_nobody_out():
    ledger, ranked = Ledger("", Team.of(["a", "b"], 1)), list(map(str, range(100)))
    assert waiting_for("a", ledger, ranked)[0] != waiting_for("b", ledger, ranked)[0]
    for _ in range(50):  # b is away
        ledger.order.append(waiting_for("a", ledger, ranked)[0])
        ledger.marks[ledger.order[-1]] = [Mark("exclude", "a")]
    assert set(ranked[:20]) <= set(ledger.order) <= set(ranked[:60])


def test_prisma_adds_up_and_counts_a_past_record_once(write):
    again = [paper(0) | {key: PAST[0][key] for key in ("title", "abstract", "year")} | {"id": "again"}]
    searches = SEARCH[:20] + again, SEARCH[15:30] + again
    sheet = read_on(screened(write, *searches).sheet, 2, 5)
    sheet.loc[2:5, "reason"] = ["Wrong design", "wrong design", "wrong  design", "animals"]
    table = prisma_table(screened(write, *searches, sheets=[sheet]).facts.prisma)
    counts = dict(zip(table.step, table.records, strict=True))
    by_hand = {"identified": 37, "identified in search0.csv": 21, "duplicates": 6, "already screened": 1}
    by_hand |= {"left unread": 23, "screened": 7, "excluded: wrong design": 3, "excluded: no reason given": 1}
    assert by_hand.items() <= counts.items()
    for step, records in table.groupby("part_of").records.sum().drop("").items():
        assert records == counts.get(step, counts["identified"])


def test_the_exports_carry_decisions_for_asreview_and_rayyan(pair, write):
    start = pair()
    ana = with_cells(read_on(start.table(ANA), 2, 1), 2, reason="animals", note='says "rats"')
    run = pair(ana, read_on(start.table(BEN), 1, 2))
    assert run.sheet.asreview_label[:4].tolist() == ["1", "1", "0", ""]
    notes = [record["notes"][1:] for record in rispy.loads(run.files["ranked.ris"].decode())[:4]]
    assert notes[1] == ["ASReview_relevant", 'RAYYAN-INCLUSION: {"Ana"=>"Included", "Ben"=>"Excluded"}']
    assert (notes[2][0], notes[3]) == ("ASReview_irrelevant", [])
    only_rayyan = run.files["ranked.ris"].replace(b"ASReview_", b"")
    votes = read_votes(read_record_files([write("back.ris", only_rayyan)])[0], None)
    assert votes[2][0] == RecordVote("exclude", "Ana", "animals", 'says "rats"')
    as_history = read_votes(read_record_files([write("back.csv", run.files["ranked.csv"])])[0], None)
    assert [[vote.decision for vote in cast] for cast in as_history[:4]] == [["include"], ["maybe"], ["exclude"], []]


def test_rows_are_high_enough_for_their_abstracts(write):
    lengths = np.array([200, 1500, 3000, 6000])
    search = [paper(n, abstract=f"w{n}rd " * (length // 5)) for n, length in enumerate(lengths)]
    sheet = openpyxl.load_workbook(io.BytesIO(screened(write, search).files["ranked.xlsx"])).worksheets[0]
    for cell in sheet["D"][1:]:
        lines = len(cell.value) / (sheet.column_dimensions["D"].width * 11 / cell.font.size)
        assert 1.3 * cell.font.size * lines <= sheet.row_dimensions[cell.row].height <= 409


def test_own_columns_load_as_text(screen, write):
    run = screen(read_on(screen().sheet, 1, 1).assign(code="007", note="1.50", absent="NA"))
    loaded = read_csv(write("ranked.csv", run.files["ranked.csv"]))
    assert loaded.loc[0, ["code", "note", "absent", "rank"]].tolist() == ["007", "1.50", "NA", 1]


def test_a_record_that_awaits_its_second_screener_is_not_counted_as_a_draw_after_a_restart(write):
    def both(run, ana, ben):
        return [read_on(run.table(ANA), 0, ana), read_on(run.table(BEN), 0, ben)]

    team, late = {"screeners": ["Ana", "Ben"]}, [paper(number) for number in range(100, 900)]
    grown = screened(write, SEARCH, late, sheets=both(screened(write, SEARCH, **team), 10, 10), **team)
    card = screened(write, SEARCH, late, sheets=both(grown, 4, 7), **team).cards["May I stop?"]
    assert "restarted after decision 10" in card
    assert "the 4 decisions since" in card


def old_log(sheet, *lines):
    """As the page of version 0.2.0 wrote it. Each line is an action, a row of the sheet, a decision, a screener, a
    round.
    """
    return [
        {"time": f"2026-01-01T00:00:{n:02}Z", "action": action, "screener": name, "decision": decision, "round": round}
        | sheet.loc[row, ["id", "title", "list_version", "authors", "year", "journal", "doi", "pmid", "file"]].to_dict()
        | {"reason": "", "note": "", "event": f"{n:032}"}
        for n, (action, row, decision, name, round) in enumerate(lines)
    ]


def test_the_logs_and_sheets_of_0_2_0_take_turns_as_they_did(screen):
    def old(sheet):
        return sheet.assign(stamp=sheet.stamp.str.partition("-s")[0])

    start = screen().sheet
    lines = [("decide", 9, "include", "", 1), ("decide", 3, "include", "", 1), ("decide", 5, "exclude", "", 1)]
    sheet = old(with_cells(read_on(screen(old_log(start, *lines)).sheet, 0, 1), 0, decision="maybe"))
    lines += [("undo", 5, "", "", 1), ("revise", 3, "exclude", "", 1), ("decide", 5, "maybe", "", 1)]  # during that run
    run = screen(old_log(start, *lines), sheet)
    assert entries(run, "id", "decision") == [
        *zip(start.id[[9, 3, 5]], ["maybe", "exclude", "maybe"], strict=True),
        (sheet.id[3], "exclude"),
    ]
    assert screen(old_log(start, *lines, ("revise", 9, "include", "", 3)), sheet).sheet.decision[0] == "include"


def test_a_settlement_lapses_within_one_sitting(screen):
    lines = [
        ("decide", 0, word, name, 1) for word, name in (("include", "a"), ("exclude", "b"), ("exclude", "consensus"))
    ]
    start = screen().sheet
    assert screen(old_log(start, *lines)).sheet.decision[0] == "exclude"
    assert screen(old_log(start, *lines, ("revise", 0, "include", "b", 1))).sheet.decision[0] == "include"
