"""What users stored with version 0.2.0 still opens, whole. The fixtures are never edited."""

import shutil

import pandas as pd
import support
from support import ROOT, cells

import corpuscope
from corpuscope.cli import main
from corpuscope.plan.config import CollectionEntry
from corpuscope.screening.duplicates.removal import remove_duplicates
from corpuscope.screening.records.collection import read_collection, records_table

STORED = ROOT / "tests" / "fixtures" / "release_0_2_0"

# Each line is id, decision, screener, reason, round and rank.
VOTES = [
    ("synthetic-704", "include", "a", "", "1", "1"),
    ("synthetic-704", "include", "b", "", "1", "1"),
    ("synthetic-702", "maybe", "a", "", "1", "2"),
    ("synthetic-702", "exclude", "b", "", "1", "2"),
    ("synthetic-702", "include", "consensus", "", "2", "2"),  # in conflicts.xlsx
    ("synthetic-703", "exclude", "a", "", "1", "3"),
    ("synthetic-703", "exclude", "b", "", "1", "3"),
    ("synthetic-705", "exclude", "a", "Not a trial", "2", "4"),  # on the reading page
]
OUTCOMES = {
    ("synthetic-704", "include", "a | b", ""),
    ("synthetic-702", "include", "consensus", ""),
    ("synthetic-703", "exclude", "a | b", ""),
    ("synthetic-705", "exclude", "a", "Not a trial"),
}
SETTLED_TIES = {"16": "Reasoning", "19": "Rule", "43": "Facts"}  # the last on the reading page


def test_a_rerun_in_place_keeps_each_decision_correction_and_person(tmp_path):
    out = shutil.copytree(STORED, tmp_path / "project") / "results"
    for table in ("trials/ledger", "trials/next_history", "rulings/corrected", "rulings/votes", "rulings/folds"):
        (out / f"{table}.csv").unlink()  # so that the stored copy cannot pass for the new one
    support.corpuscope("run", "--cores", 1, cwd=out)

    votes = cells(out / "trials/ledger.csv", "id", "decision", "screener", "reason", "round", "rank")
    assert sorted(votes) == sorted(VOTES)
    assert set(cells(out / "trials/ledger.csv", "list_version")) == {("vd04dfd62f8",)}
    assert not cells(out / "trials/conflicts.csv", "id")
    outcome = ("id", "decision", "screener", "reason")
    assert {row for row in cells(out / "trials/ranked.csv", *outcome) if row[1]} == OUTCOMES
    awaiting_b = ("synthetic-705", "exclude", "a", "Not a trial")
    assert OUTCOMES - set(cells(out / "trials/next_history.csv", *outcome)) == {awaiting_b}

    given = cells(STORED / "synthetic_rulings.csv", "id", "annotator", "label")
    assert cells(out / "rulings/corrected.csv", "id", "annotator", "label") == given
    assert SETTLED_TIES.items() <= dict(cells(out / "rulings/corrected.csv", "id", "final_label")).items()
    assert sorted(cells(out / "rulings/votes.csv", "id", "annotator", "vote")) == sorted(given)
    assert set(cells(out / "rulings/folds.csv", "id", "fold")) >= set(cells(STORED / "folds.csv", "id", "fold"))


def test_next_years_history():
    history, search = STORED / "results/trials/next_history.csv", STORED / "synthetic_search.ris"
    entry = CollectionEntry(history=[history], candidates=[search])
    collection = read_collection(entry)
    remove_duplicates(collection, entry.conflicts, [])
    left = records_table(collection.entries).query("role == 'candidate' and status == 'kept'")
    assert set(left.id) == {f"synthetic-{number}" for number in range(700, 712)} - {row[0] for row in OUTCOMES}


def test_the_model_predicts_what_it_did(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "project"))
    assert main(["predict", "results/rulings", "new.csv", "--out", "again.csv"]) == 0
    pd.testing.assert_frame_equal(pd.read_csv("again.csv"), pd.read_csv("predicted.csv"), atol=1e-3)


def test_results():
    results = corpuscope.load_run(STORED / "results")
    loaded = {f"{name}/{table}.csv" for name, tables in results.tables.items() for table in tables}
    assert loaded == {file.relative_to(STORED / "results").as_posix() for file in STORED.glob("results/*/*.csv")}
