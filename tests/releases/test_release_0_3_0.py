"""What users stored with version 0.3.0 still opens, whole. The fixtures are never edited."""

import shutil

import pandas as pd
import pytest
import support
from support import ROOT, cells

import corpuscope
from corpuscope.cli import main

STORED = ROOT / "tests" / "fixtures" / "release_0_3_0"

# Each line is id, screener, decision, reason and note. The inclusion of 710 in wrong.csv was forgotten.
VOTES = {
    ("synthetic-704", "a", "include", "", ""),
    ("synthetic-704", "b", "include", "", ""),
    ("synthetic-702", "a", "include", "", ""),
    ("synthetic-702", "b", "include", "", ""),
    ("synthetic-703", "a", "include", "", "Ask the authors"),
    ("synthetic-703", "b", "exclude", "Not a trial", ""),
    ("synthetic-703", "consensus", "include", "", ""),  # on the reading page, as is everything below but one label
    ("synthetic-701", "a", "exclude", "Not a trial", ""),
    ("synthetic-701", "b", "exclude", "Not a trial", ""),
    ("synthetic-711", "a", "maybe", "", ""),
}
FULL_TEXTS = {
    ("synthetic-704", "include", "", "Trial A"),
    ("synthetic-702", "exclude", "No comparison", ""),
    ("synthetic-703", "", "", ""),
}
LABELS = {"16": "Rule", "19": "Facts"}


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "project"))
    return tmp_path / "project"


def test_a_rerun_in_place_keeps_each_decision_code_and_label(project):
    out = project / "results"
    for table in out.glob("*/*.csv"):
        table.unlink()  # so that the stored copy cannot pass for the new one
    support.corpuscope("run", "--cores", 1, cwd=out)

    assert set(cells(out / "trials/ledger.csv", "id", "screener", "decision", "reason", "note")) == VOTES
    assert set(cells(out / "trials/full_text.csv", "id", "full_text", "reason", "study")) == FULL_TEXTS
    newest = cells(out / "trials/database.csv", "id", "domain", "study", "added")[-1]
    assert newest == ("synthetic-704", "Consent; Incentives", "Trial A", "2026-01-05")
    assert LABELS.items() <= dict(cells(out / "rulings/corrected.csv", "id", "final_label")).items()
    for journal in ("trials/journal.csv", "rulings/journal.csv"):
        event = ("time", "person", "stage", "id", "field", "value", "source", "counts")
        assert cells(out / journal, *event) == cells(STORED / "results" / journal, *event)


def test_the_model_and_the_checked_sample_give_what_they_did(project):
    assert main(["predict", "results/rulings", "new.csv", "--out", "again.csv", "--sample", "20"]) == 0
    assert main(["shares", "predicted.csv", "--checked", "checked.csv", "--out", "shares_again.csv"]) == 0
    for again, stored in (("again.csv", "predicted.csv"), ("shares_again.csv", "shares.csv")):
        pd.testing.assert_frame_equal(pd.read_csv(again), pd.read_csv(stored), atol=1e-3)


def test_results():
    results = corpuscope.load_run(STORED / "results")
    loaded = {f"{name}/{table}.csv" for name, tables in results.tables.items() for table in tables}
    files = (file for file in STORED.glob("results/**/*.csv") if file.parent.name != "reading")
    assert loaded == {file.relative_to(STORED / "results").as_posix() for file in files}
