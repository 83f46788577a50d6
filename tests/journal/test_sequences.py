"""Sequences of sheets and page decisions. The journal must hold what each person last really decided."""

import os
import random
from functools import partial
from uuid import uuid4

import pandas as pd
import pytest
from journals import read_declared
from screenings import PAST, SEARCH, paper, read_on, screened, with_cells
from support import SHARED, as_csv, needs_data

from corpuscope import InputError
from corpuscope.audit.config import DatasetEntry
from corpuscope.audit.data.labels.row_keys import RowIndex
from corpuscope.audit.data.own_rows import corrected_rows
from corpuscope.core.write.csv_table import csv_text
from corpuscope.journal.account import notes
from corpuscope.journal.event import FORGET, PAGE, SET, SETTLE, SHOWN, UNDO, Event, now
from corpuscope.journal.fold import State
from corpuscope.journal.reading import read_journal
from corpuscope.journal.writing import Sitting
from corpuscope.screening.ledger.fold import standing_events
from corpuscope.screening.ledger.identity import Candidates


@pytest.fixture
def journal(tmp_path):
    return tmp_path / "reading"


@pytest.fixture
def screen(write, journal):
    return lambda *sheets, search=SEARCH, **options: screened(write, search, sheets=sheets, journal=journal, **options)


def on_page(journal, run, id, value, person="", action=SET):
    candidates = Candidates(run.records)
    entered = {"action": action, "person": person, "value": value, "round": run.ledger.round, "origin": PAGE}
    event = candidates.seen_as(id)._replace(
        stage="screening", field="decision", version=candidates.list_version, **entered
    )
    state = State(candidates.record_of, read_journal(journal))
    before = state.standing(state.slot_of(event))  # the page shows it, and so names it
    return append(journal, event, replaces=before.event if before else "")


def append(journal, event, **changes):
    event = event._replace(time=now(), event=uuid4().hex, **changes)
    Sitting(journal, event.person).append([event])
    return event


def decided(run):
    return {id: mark.decision for id, mark in run.ledger.outcomes.items()}


def test_a_sheet_counts_whether_it_is_passed_again_or_not(screen, journal):
    run = screen(read_on(screen().sheet, 2, 2))
    on_page(journal, run, run.sheet.id[4], "exclude")
    run = screen()
    assert run.progress == (5, 2, 0, 0)
    (said,) = notes(run.state, standing_events(run.state, Candidates(run.records))[0], 0, [], "c")
    assert "'mine0.csv', though not passed" in said and "journal c --forget" in said


def test_a_later_sheet_beats_the_page_and_the_pair_is_listed(screen, journal):
    start = screen()
    on_page(journal, start, id := start.sheet.id[0], "include")
    run = screen(read_on(start.sheet, 0, 1))
    assert decided(run) == {id: "exclude"}
    assert (
        "include on the page, then exclude in mine0.csv" in notes(run.state, run.state.events, 0, ["mine0.csv"], "c")[0]
    )


def test_a_title_alone_moves_no_decision_and_a_returning_record_counts_again(screen):
    search = [paper(0, doi="10.1000/a"), *SEARCH[1:5]]
    screen(read_on(screen(search=search).sheet, 0, 5), search=search)
    run = screen(search=[paper(0, doi="10.1000/b", year="2024"), *SEARCH[1:5]])
    assert ("0" in decided(run), len(standing_events(run.state, Candidates(run.records))[1])) == (False, 1)
    assert len(decided(screen(search=search))) == 5


def test_an_emptied_cell_withdraws_for_good(screen, journal):
    start = screen()
    on_page(journal, start, start.sheet.id[0], "include")
    carrying = screen().sheet
    emptied = screen(with_cells(carrying, 0, decision=""))
    assert decided(screen(emptied.sheet)) == decided(screen(emptied.sheet, carrying)) == {}


def test_a_name_typed_later_is_the_same_person(screen):
    second = read_on(screen(read_on(screen().sheet, 1, 2)).sheet, 0, 2)
    assert screen(with_cells(second, 3, screener="Ana")).facts.team.decisions == {"Ana": 5}


def test_a_record_that_one_of_two_has_decided_is_unfinished(screen):
    pair = partial(screen, screeners=["a", "b"])
    start = pair()
    run = pair(read_on(start.table("ranked_for_a.xlsx"), 0, 6), read_on(start.table("ranked_for_b.xlsx"), 0, 3))
    assert (run.facts.prisma.excluded, run.facts.prisma.unfinished) == ({"no reason given": 3}, 3)
    assert (run.next_history.set_index("id").decision[start.sheet.id] == "exclude").sum() == 3


def test_undo_takes_back_only_ones_own_settlement_and_kappa_stays_blind(screen, journal):
    start = screen(screeners=["a", "b"])
    one, two, three = start.sheet.id[:3]
    votes = [
        (one, "include", "a"),
        (two, "include", "a"),
        (two, "include", "b"),
        (three, "exclude", "a"),
        (three, "exclude", "b"),
    ]
    *_, bs = [on_page(journal, start, *vote) for vote in [*votes, (one, "exclude", "b")]]
    kappa = screen().facts.team.kappa
    settled = on_page(journal, start, one, "include", "a", SETTLE)
    on_page(journal, start, one, "exclude", "b", SETTLE)
    append(journal, settled, action=UNDO, replaces=settled.event)
    assert decided(screen())[one] == "exclude"
    on_page(journal, start, one, "", "b", SHOWN)
    append(journal, bs, action=UNDO, replaces=bs.event)
    on_page(journal, start, one, "include", "b")
    assert (decided(run := screen())[one], run.facts.team.kappa) == ("include", kappa)


def test_what_is_forgotten_stays_so(screen, journal):
    sheet = read_on(screen().sheet, 2, 2)
    later = screen(sheet).sheet
    append(journal, Event(action=FORGET, source="mine0.csv"))
    assert decided(screen(sheet)) == decided(screen(sheet, later)) == {}


def test_a_new_year_starts_clean(screen):
    history = screen(read_on(screen().sheet, 2, 8)).next_history
    run = screen(past=history)
    assert (decided(run), len(run.sheet), standing_events(run.state, Candidates(run.records))) == ({}, 50, (set(), {}))


def test_a_refused_file_leaves_nothing(screen, journal):
    sheet = read_on(screen().sheet, 1, 1)
    before = read_journal(journal)
    for bad, message in (
        (with_cells(sheet, 2, decision="incl"), "not a decision"),
        (sheet.assign(title="Other"), "none of its"),
    ):
        with pytest.raises(InputError, match=message):
            screen(sheet, bad)
    assert read_journal(journal) == before


def test_a_file_that_excel_has_saved_still_counts(screen, journal):
    on_page(journal, start := screen(), start.sheet.id[0], "include")
    file = next(journal.glob("*page*"))
    pd.read_csv(file, dtype=str).to_csv(file, sep=";", index=False, encoding="utf-8-sig", lineterminator="\r\n")
    assert list(decided(screen()).values()) == ["include"]


@needs_data
def test_two_exports_of_asreview_are_two_screeners(write):
    files = {file.name: file.read_bytes() for file in SHARED.glob("cases/next/**/asreview_[ab]*.csv")}
    run = screened(write, files["asreview_ana.csv"], sheets=files)
    team = run.facts.team
    assert (list(team.decisions), team.read_by_several, team.open_conflicts) == (
        ["asreview_ana", "asreview_ben"],
        20,
        3,
    )
    assert (len(run.ledger.outcomes), run.facts.prisma.unread) == (40, 5)


REVISED_AFTER_A_MERGE = {610, 888, 1425, 1748, 1769}


@pytest.mark.parametrize(
    "seed", sorted({*range(int(os.environ.get("CORPUSCOPE_SEQUENCES", 20))), *REVISED_AFTER_A_MERGE})
)
def test_against_a_model_of_what_each_person_last_decided(write, journal, seed):
    luck, search, people = random.Random(seed), [paper(n, doi=f"10.1000/{n}") for n in range(8)], ["a", "b"]
    model, acts, first, saved, merges = {}, {person: [] for person in people}, [], {}, []
    run_with = partial(screened, write, past=PAST[:8], journal=journal, screeners=people)
    run = run_with(search)

    def doi_of(id):
        return run.records.set_index("id").doi[id]

    def decide(person, doi, value, event=None):
        model.setdefault((person, doi), []).append([value, event])

    for step in range(14):
        person, move = (
            luck.choice(people),
            luck.choice(["page", "page", "undo", "sheet", "edit", "again", "export", "kill", "copy"]),
        )
        passed = {}
        if move == "page":
            id, value = luck.choice(run.sheet.id.tolist()), luck.choice(["include", "exclude"])
            acts[person].append(on_page(journal, run, id, value, person))
            decide(person, doi_of(id), value, acts[person][-1].event)
            first.append(doi_of(id))
        elif move == "undo" and acts[person]:
            act = acts[person].pop()
            append(journal, act, action=UNDO, replaces=act.event)
            model = {slot: [entry for entry in history if entry[1] != act.event] for slot, history in model.items()}
        elif move in ("sheet", "edit"):  # a new sheet, or the same file once more, however old it is
            name = luck.choice([n for n in saved if n.startswith(person)] or [None]) if move == "edit" else None
            sheet = saved[name] if name else run.blind(person)
            row = luck.choice(sheet.index.tolist())
            value = luck.choice([v for v in ("include", "exclude", "") if v != sheet.decision[row]])
            is_new = name is None and any(
                old.stamp.str[-12:].iloc[0] == sheet.stamp.iloc[0][-12:] for old in saved.values()
            )
            if not is_new:
                saved[name := name or f"{person}{step}.csv"] = with_cells(sheet, row, decision=value).sample(
                    frac=1, random_state=step
                )
                decide(person, sheet.doi[row], value)
                passed = {name: saved[name]}
        elif move == "again":
            passed = dict(luck.sample(sorted(saved.items()), min(2, len(saved))))
        elif move == "export":
            search = [row | {"id": f"{step}-{n}"} for n, row in enumerate(luck.sample(search, len(search)))]
        elif move == "copy":  # a fuller copy, which is kept in place of the one that people saw
            merges = [luck.choice(search) | {"id": "full", "abstract": "In full."}] * (not merges)
        elif move == "kill" and (files := sorted(journal.glob("*page*"))):
            with (file := luck.choice(files)).open("ab") as stream:
                stream.write(
                    file.read_bytes().splitlines()[1][:-9].replace(b"include", b"exclude")
                    * file.read_bytes().endswith(b"\n")
                )
        run = run_with(search + merges, sheets=passed)
        expected = {slot: history[-1][0] for slot, history in model.items() if history and history[-1][0]}
        assert {(m.screener, doi_of(id)): m.decision for id, own in run.ledger.marks.items() for m in own} == expected
        if not saved:
            assert [doi_of(id) for id in run.ledger.order] == list(dict.fromkeys(first))[: len(run.ledger.order)]


ROWS = [{"text": f"text {n}", "label": "ABC"[n % 3]} for n in range(9)]


@pytest.fixture
def labels(write):
    events = []

    def labels(rows=ROWS, sheet=None, **keys):
        sheets = [write("fix.csv", sheet)] if sheet else []
        entry = DatasetEntry(files=[write("data.csv", as_csv(rows))], corrections=sheets, **keys)
        return read_declared(entry, events=events, keep_cells=True)

    def on_the_page(order, value, **keys):
        index = RowIndex.of(
            read_declared(DatasetEntry(files=[write("data.csv", as_csv(keys.pop("rows", ROWS)))], **keys))[0]
        )
        events.append(index.seen_as(index.rows[str(order)])._replace(value=value, time=now(), event=uuid4().hex))

    labels.on_the_page = on_the_page
    return labels


def test_a_changed_label_blocks_nothing_and_the_later_counts(labels):
    labels.on_the_page(0, "B")
    labels(sheet="text,corrected\ntext 0,C\n")
    assert list(labels()[1].values()) == ["C"]
    merged = [row | {"label": row["label"].replace("C", "B")} for row in ROWS]
    assert labels(merged, "text,corrected\ntext 0,C\n")[1:] == ({}, ["'C' is no longer a class"])


def test_copies_are_told_apart_when_rows_move(labels):
    rows = [*ROWS, ROWS[0]]
    labels.on_the_page(9, "B", rows=rows)
    assert [row.order for row in labels([ROWS[0] | {"text": "new"}] * 2 + rows)[1]] == [11]


def test_the_datas_own_label_stands_over_an_older_one(labels):
    labels.on_the_page(9, "B", rows=[*ROWS, {"text": "open", "label": ""}])
    assert labels([*ROWS, {"text": "open", "label": "A"}])[1:] == ({}, ["the data now says 'A'"])


def test_corrected_holds_a_pool_rows_text_and_labels_and_reads_back_whole(labels, write):
    rows = [{"text": f"-text {n}", "x": n % 2, "y": int(n % 3 == 0), "z": 0} for n in range(12)]
    keys = {"pool": [write("pool.csv", "sentence\n@new\n")], "multi_label": True, "label": "x,y"}
    dataset, corrections, _ = labels(rows, "text,corrected\n@new,x; y\n", **keys)
    table = corrected_rows(dataset, corrections)
    assert table[["text", "x", "y"]].iloc[-1].tolist() == ["@new", "1", "1"]
    again = read_declared(DatasetEntry(files=[write("corrected.csv", csv_text(table))], multi_label=True, label="x,y"))[
        0
    ]
    assert [row.text for row in again.rows] == table.text.tolist()
