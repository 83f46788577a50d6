"""What runs after each kind of change, and that the results equal a fresh run's.

Each test works on its own copy of the code and of a finished run.
"""

import os
import re
import shutil
import subprocess
import sys

import pytest
from support import ROOT, as_csv, example_rows, job_times, jobs_since, results_of, write_config

ROWS = example_rows()[:200]
TRIALS = example_rows("synthetic_trials.csv")
SETTINGS = {
    "datasets": ["a", "b"],
    "studies": ["split"],
    "cache": "cache",
    "catalogue": {
        "datasets": {"a": {"files": "a.csv"}, "b": {"files": "b.csv"}},
        "collections": {"c": {"history": "past.csv", "candidates": "new.csv"}},
    },
}
ONLY_A = SETTINGS | {"datasets": ["a"]}
AFTER_FITS = {"a/score": 1, "a/advise": 1, "a/draw": 1, "report": 1}
AFTER_EDIT = AFTER_FITS | {"a/read_corpus": 1, "a/embed": 1, "a/fits": 2}


def run(project, *arguments, cores=2):
    """Plain Snakemake. Returns the jobs that ran."""
    before = job_times(project / "results")
    command = [sys.executable, "-m", "snakemake", "--snakefile", "code/Snakefile", "--configfile", "config.yaml"]
    result = subprocess.run([*command, "--cores", str(cores), *arguments], cwd=project, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr[-3000:]
    return jobs_since(project / "results", before)


def fresh_results(project, cores=2):
    shutil.rmtree(project / "results")
    shutil.rmtree(project / "cache")
    run(project, cores=cores)
    return results_of(project / "results")


def newly_embedded(project, log="a/embed.corpus.log"):
    return int(re.search(r"Embedded (\d+) new", (project / "results" / "logs" / log).read_text())[1])


def tables(results, name):
    return {file: content for file, content in results.items() if file.startswith(f"{name}/")}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = tmp_path_factory.mktemp("finished")
    for part in ("src", "workflow", "profiles", "envs"):
        shutil.copytree(ROOT / part, project / "code" / part)
    for part in ("Snakefile", "config.yaml"):
        shutil.copy(ROOT / part, project / "code")
    (project / "a.csv").write_text(as_csv([row | {"notes": "padding " * 1000} for row in ROWS]))  # over 1 MB
    (project / "b.csv").write_text(as_csv(ROWS[:120]))
    write_config(project, **SETTINGS)
    run(project)
    return project


@pytest.fixture
def project(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "moved")


def test_touching_an_input_or_reinstalling_runs_nothing(project, finished):
    assert not run(project)
    for file in [project / "a.csv", *(project / "code").rglob("*")]:
        file.touch()
    shutil.rmtree(project / ".snakemake")
    assert not run(project)
    assert results_of(project / "results") == results_of(finished / "results")


def test_a_corrected_label_with_an_older_time_refits_without_embedding(project, finished):
    file, size = project / "a.csv", (project / "a.csv").stat().st_size
    file.write_bytes(file.read_bytes().replace(b",Facts,", b",Order,", 1))
    os.utime(file, (1e9, 1e9))
    assert file.stat().st_size == size
    for_one_file = run(project, "results/a/overall.csv")
    assert (for_one_file["a/score"], for_one_file["report"]) == (1, 0)
    assert (for_one_file + run(project), newly_embedded(project)) == (AFTER_EDIT, 0)
    assert tables(results_of(project / "results"), "a") != tables(results_of(finished / "results"), "a")
    assert results_of(project / "results") == fresh_results(project)


def test_documents_added_edited_and_removed_embed_only_new_texts(project):
    kept = [row for row in ROWS if row["document"] != "synthetic-02"]
    added = [ROWS[0] | {"id": f"new{n}", "document": "new", "text": f"A new sentence, number {n}."} for n in range(3)]
    (project / "a.csv").write_text(as_csv([kept[0] | {"text": "An edited sentence."}, *kept[1:], *added]))
    assert (run(project), newly_embedded(project)) == (AFTER_EDIT, 4)
    assert results_of(project / "results") == fresh_results(project)


def test_a_noise_level_runs_its_own_jobs_and_a_dropped_study_leaves_no_table(project):
    write_config(project, **ONLY_A | {"studies": ["split", "noise", "homogeneity"]})
    run(project)
    write_config(project, **ONLY_A | {"studies": ["split", "noise"], "noise": {"levels": [0.2, 0.4]}})
    assert run(project) == AFTER_FITS | {"a/fits": 2 * 2}  # kinds of noise, and folds
    shutil.rmtree(project / "results" / "b")
    assert results_of(project / "results") == fresh_results(project)


def test_figure_and_report_changes_train_nothing(project, finished):
    with (project / "code/src/corpuscope/report/templates/page.css").open("a") as file:
        file.write("/* edited */")
    assert run(project) == {"report": 1}
    assert "/* edited */" in (project / "results/report.html").read_text()
    (project / "results/a/figures/fig3_split.pdf").unlink()
    assert run(project) == {"a/draw": 1, "report": 1}
    with (project / "code/src/corpuscope/figures/style.py").open("a") as file:
        file.write("# edited")
    write_config(project, **ONLY_A | {"report": {"dpi": 60}})
    assert run(project) == {"a/draw": 1, "report": 1}
    assert tables(results_of(project / "results"), "a") == tables(results_of(finished / "results"), "a")


def test_trainer_changes_refit_without_embedding(project):
    with (project / "code/src/corpuscope/network/kernels.py").open("a") as file:
        file.write("# edited")
    write_config(project, **ONLY_A)
    assert run(project) == AFTER_FITS | {"a/fits": 2}
    write_config(project, **ONLY_A | {"network": {"max_epochs": 2}})
    assert run(project) == AFTER_FITS | {"a/fits": 2}
    shutil.rmtree(project / "results" / "b")
    assert results_of(project / "results") == fresh_results(project)


def test_switching_the_encoder_back_embeds_nothing(project, finished, tiny_bert):
    write_config(project, **ONLY_A | {"encoder": str(tiny_bert.folder)})
    run(project)
    assert newly_embedded(project) > 0
    assert f"Encoder: {tiny_bert.folder.name}" in (project / "results/report.html").read_text()
    write_config(project, **ONLY_A)
    assert (run(project)["a/fits"], newly_embedded(project)) == (2, 0)
    assert tables(results_of(project / "results"), "a") == tables(results_of(finished / "results"), "a")


def test_new_candidates_do_not_embed_the_history_again(project):
    shutil.rmtree(project / "results")
    write_config(project, **SETTINGS | {"datasets": [], "collections": ["c"], "screening": {"ranker": "hybrid"}})
    (project / "past.csv").write_text(as_csv(TRIALS[:150]))
    for end in (170, 180):
        (project / "new.csv").write_text(as_csv(TRIALS[150:end]))
        run(project)
    assert newly_embedded(project, "c/embed.records.log") == 10
    assert results_of(project / "results") == fresh_results(project)


def test_cores_and_row_order_change_no_number(project):
    write_config(project, **ONLY_A | {"studies": ["size", "noise", "homogeneity", "suspects", "leakage"]})
    on_eight = tables(fresh_results(project, cores=8), "a")
    (project / "a.csv").write_text(as_csv(sorted(ROWS, key=lambda row: row["text"])))
    assert tables(fresh_results(project, cores=1), "a") == on_eight
