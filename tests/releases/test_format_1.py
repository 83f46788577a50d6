"""What users stored with format 1 still opens, whole. The fixtures are never edited."""

import shutil

import numpy as np
import pytest
import support
from support import ROOT, cells

import corpuscope
from corpuscope.models.encoders.catalogue import resolve
from corpuscope.models.encoders.embed import embed

STORED = ROOT / "tests" / "fixtures" / "format_1"


def test_a_rerun_keeps_each_correction_and_decision(tmp_path):
    project = shutil.copytree(STORED, tmp_path / "project")
    support.corpuscope("run", "--cores", 1, "--config", "studies=[suspects]", cwd=project)
    out = project / "results"

    given = dict(cells(STORED / "synthetic_rulings.csv", "id", "label"))
    corrected = {"85": "Reasoning", "61": "Reasoning", "47": "Reasoning"}  # in a workbook that LibreOffice saved
    assert [given[row] for row in corrected] == ["Order", "Rule", "Order"]
    assert dict(cells(out / "rulings/corrected.csv", "id", "label")) == given | corrected

    decided = {
        "synthetic-704": "include",
        "synthetic-701": "include",
        "synthetic-702": "exclude",
        "synthetic-708": "exclude",
    }
    assert cells(out / "trials/ledger.csv", "id", "decision", "screener") == [(*each, "") for each in decided.items()]
    unread = {f"synthetic-{number}": "" for number in range(700, 712)}
    assert dict(cells(out / "trials/ranked.csv", "id", "decision")) == unread | decided
    assert decided.items() <= dict(cells(out / "trials/next_history.csv", "id", "decision")).items()


def test_the_vector_cache(tmp_path):
    texts = corpuscope.read_dataset(STORED / "synthetic_rulings.csv").text.tolist()
    cached = embed(texts, resolve("lexical"), shutil.copytree(STORED / "cache", tmp_path / "cache"))
    assert cached.new == 0
    np.testing.assert_allclose(cached.vectors, embed(texts, resolve("lexical"), tmp_path / "empty").vectors, atol=1e-6)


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
