"""What users stored with format 1 still opens, whole. The fixtures are never edited."""

import shutil

import numpy as np
import pytest
import yaml
from support import ROOT

import corpuscope
from corpuscope.audit.data.read.declared import read_declared
from corpuscope.core.files.source import open_all
from corpuscope.models.encoders.embed import embed
from corpuscope.plan.checks import check
from corpuscope.plan.config import parse_config
from corpuscope.plan.run import Run
from corpuscope.screening.ledger.fold import read_ledger
from corpuscope.screening.ledger.marks import Team
from corpuscope.screening.records.collection import read_collection, records_table

STORED = ROOT / "tests" / "fixtures" / "format_1"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "project"))
    run = Run(parse_config(yaml.safe_load((STORED / "config.yaml").read_text())))
    check(run)
    return run


def test_corrections_saved_by_libreoffice(run):
    _, corrections, warnings = read_declared(run.datasets["rulings"].entry)
    assert (len(corrections), warnings) == (3, [])


def test_decisions(run):
    entry = run.collections["trials"].entry
    ledger = read_ledger(open_all(entry.decisions), records_table(read_collection(entry).entries), Team())
    assert list(ledger.decisions.values()) == [True, True, False, False]
    assert (ledger.earlier, ledger.added, ledger.notes) == ({}, {}, [])


def test_the_vector_cache(run, tmp_path):
    texts = corpuscope.read_dataset("synthetic_rulings.csv").text.tolist()
    encoder = run.encoder(run.encoder_key())
    cached = embed(texts, encoder, run.cache)
    assert cached.new == 0
    np.testing.assert_allclose(cached.vectors, embed(texts, encoder, tmp_path / "empty").vectors, atol=1e-6)


def test_results():
    results = corpuscope.load_run(STORED / "results")
    loaded = {f"{name}/{table}.csv" for name, tables in results.tables.items() for table in tables}
    assert loaded == {file.relative_to(STORED / "results").as_posix() for file in STORED.glob("results/*/*.csv")}
    assert (len(results["rulings"]["suspects"]), len(results["trials"]["ranked"])) == (120, 12)
    split = results["rulings"]["overall"].query("study == 'split'")
    assert split.weighted_f1.mean() == pytest.approx(results.summary["datasets"]["rulings"]["trust"]["f1"])


def test_the_public_names():
    assert all(
        hasattr(corpuscope, name) for name in ("InputError", "Results", "load_run", "read_dataset", "read_records")
    )
