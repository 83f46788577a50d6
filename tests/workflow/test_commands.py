import json
import os
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
from real_models import installed_or_skip
from support import EXAMPLE, ROOT, SHARED, corpuscope, error_line, needs_data, write_config

from corpuscope import load_run
from corpuscope.core.locations import default_cache


def test_inspect(write, tmp_path):
    write("a.csv", "Title of my sheet\ndoc,text,label\n1,a,A\n2,b,B\n2,,B\n2,c,\n")
    found = json.loads(corpuscope("inspect", "a.csv", "--json", cwd=tmp_path).stdout)
    assert (found["rows"], found["documents"], found["labels"]) == (2, 2, {"A": 1, "B": 1})
    assert "a.csv, line 5: empty text" in corpuscope("inspect", "a.csv", cwd=tmp_path).stdout
    records = corpuscope("inspect", EXAMPLE / "synthetic_search.ris", "--records", "--json", cwd=tmp_path).stdout
    assert json.loads(records)["records"] == 807


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("audit absent.csv", "no such file"),
        ("audit one.csv", "one.csv: every labelled row is 'A'"),
        ("audit one.csv --only sizes", "studies"),
        ("audit one.csv --label kind", "no single column 'kind'"),
        ("audit one.csv --cores 0", "--cores"),
        ("screen --history past.csv", "--candidates"),
        ("screen --history past.csv --candidates past.csv --recall 95", "screening.recall"),
        ("screen --history past.csv --candidates past.csv", "past.csv, line 3 ('Second'): 'perhaps' is not a decision"),
        ("run --config foldz=3", "unknown key 'foldz'; did you mean 'folds'?"),
    ],
)
def test_bad_input_gets_one_line(write, tmp_path, arguments, message):
    write("one.csv", "text,label\n" + "a,A\n" * 30)
    write("past.csv", "title,included\nFirst,1\nSecond,perhaps\n")
    assert message in error_line(corpuscope(*arguments.split(), cwd=tmp_path, succeed=False))


def test_init_writes_the_papers_config_once(tmp_path):
    corpuscope("init", cwd=tmp_path)
    assert "exists already" in error_line(corpuscope("init", cwd=tmp_path, succeed=False))
    planned = corpuscope("run", "--dry-run", "--quiet", "rules", cwd=tmp_path).stdout.split()
    assert planned[planned.index("fit_chosen") + 1] == str(3 * 5 * 5)
    assert planned[planned.index("fit") + 1] == str(2 * 200 + 29 * 5 + 3 * (15 + 5 + 120 + 15))


def test_given_vectors_raise_the_memory_only_of_jobs_that_read_them(write, tmp_path):
    write("labels.csv", "text,label\n" + "".join(f"text {row},{'AB'[row % 2]}\n" for row in range(100)))
    entry = {"files": "labels.csv", "vectors": "vectors.npy"}
    (tmp_path / "config.yaml").write_text(
        json.dumps({"datasets": ["own"], "collections": [], "catalogue": {"datasets": {"own": entry}}})
    )

    def asked(values):
        np.save(tmp_path / "vectors.npy", np.ones((100, values)))
        plan = corpuscope("run", "--dry-run", cwd=tmp_path).stdout
        return {rule: int(mb) for rule, mb in re.findall(r"rule (\w+):\n(?:    .*\n)*?.*mem_mb=(\d+)", plan)}

    small, large = asked(2), asked(4000)
    assert large["read_corpus"] == small["read_corpus"]
    assert large["read_vectors"] > small["read_vectors"]


def test_a_fit_imports_nothing_heavy():
    script = (
        "import fit, sys, corpuscope.models.trainer.compiled; print({'tensorflow', 'pandas', "
        "'sklearn', 'scipy'} & set(sys.modules))"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script], cwd=ROOT / "workflow/scripts", text=True) == "set()\n"
    )


@needs_data
def test_a_reduced_study_on_real_bva(tmp_path):
    installed_or_skip("minilm", default_cache())
    write_config(
        tmp_path,
        datasets=["bva"],
        encoder="minilm",
        folds=5,
        network={},
        single_split=True,
        studies=["size", "split", "noise", "homogeneity"],
    )
    corpuscope("run", cwd=tmp_path, env=os.environ | {"CORPUSCOPE_MIRROR": str(SHARED / "mirror")})
    bva = load_run(tmp_path / "results")["bva"]
    assert bva["labels"].rows.tolist() == bva["labels"].paper.tolist()
    # Independent figures, from Keras on the same embeddings.
    assert bva["overall"].query("study == 'split'").weighted_f1.mean() == pytest.approx(0.842, abs=0.02)
    assert bva["classes"].set_index("label").homogeneity[["Finding", "Reasoning"]].tolist() == pytest.approx(
        [0.51, 0.31], abs=0.01
    )


def test_a_format_1_project_reruns_in_place_with_every_column_it_had(tmp_path):
    stored = ROOT / "tests/fixtures/format_1"
    corpuscope("run", cwd=shutil.copytree(stored, tmp_path / "project"))
    before, now = load_run(stored / "results"), load_run(tmp_path / "project/results")
    for name, tables in before.tables.items():
        for table, frame in tables.items():
            assert set(frame) <= set(now[name][table])
    assert now.summary["datasets"]["rulings"]["corrected"] == 3
