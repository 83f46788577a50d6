"""What users stored with version 0.2.0 still opens, whole. The fixtures are never edited."""

import shutil

import pandas as pd
import pytest
import yaml
from support import ROOT

import corpuscope
from corpuscope.audit.data.prepare import prepare
from corpuscope.audit.data.read.declared import read_declared
from corpuscope.cli import main
from corpuscope.core.files.source import open_all
from corpuscope.plan.checks import check
from corpuscope.plan.config import parse_config
from corpuscope.plan.page_logs import copy_logs
from corpuscope.plan.run import Run
from corpuscope.plan.saved_config import anchored
from corpuscope.screening.duplicates.removal import remove_duplicates
from corpuscope.screening.ledger.fold import read_ledger
from corpuscope.screening.ledger.marks import Team
from corpuscope.screening.records.collection import read_collection, records_table

STORED = ROOT / "tests" / "fixtures" / "release_0_2_0"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """From the config that the run saved, with what was entered on the reading page."""
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "project"))
    saved = tmp_path / "project/results/config.yaml"
    config = parse_config(anchored(yaml.safe_load(saved.read_text()), [saved]))
    copy_logs(config)
    check(run := Run(config))
    return run


def test_adjudications_and_folds(run):
    entry = run.datasets["rulings"].entry
    dataset, corrections, warnings = read_declared(entry)
    assert (sorted(corrections.values()), len(dataset.admitted), warnings) == (["Facts", "Reasoning", "Rule"], 3, [])
    rows, _ = prepare("rulings", dataset, corrections, entry, folds=2, seed=1)
    earlier = pd.read_csv("folds.csv", dtype={"id": str}).set_index("id")
    assert (
        rows.set_index("id").loc[earlier.index, ["fold", "earlier"]].values.tolist()
        == earlier[["fold", "predicted"]].values.tolist()
    )


def test_sheets_settlements_and_the_pages_decisions(run):
    entry = run.collections["trials"].entry
    records = records_table(read_collection(entry).entries)
    ledger = read_ledger(open_all(entry.decisions), records, Team.of(entry.screeners, entry.per_record))
    assert list(ledger.decisions.values()) == [True, True, False, False]


def test_next_years_history(run):
    history = "results/trials/next_history.csv"
    entry = run.collections["trials"].entry.model_copy(update={"history": [STORED / history]})
    collection = read_collection(entry)
    remove_duplicates(collection, entry.conflicts, [])
    assert len(records_table(collection.entries).query("role == 'candidate' and status == 'kept'")) == 12 - 4


def test_the_model_predicts_what_it_did(run):
    assert main(["predict", "results/rulings", "new.csv", "--out", "again.csv"]) == 0
    pd.testing.assert_frame_equal(pd.read_csv("again.csv"), pd.read_csv("predicted.csv"), atol=1e-3)


def test_results():
    results = corpuscope.load_run(STORED / "results")
    loaded = {f"{name}/{table}.csv" for name, tables in results.tables.items() for table in tables}
    assert loaded == {file.relative_to(STORED / "results").as_posix() for file in STORED.glob("results/*/*.csv")}
