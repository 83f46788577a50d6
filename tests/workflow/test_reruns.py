"""What runs after each kind of change, and that the results equal a fresh run's.

Each test works on its own copy of the code and of a finished run.
"""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from support import ROOT, as_csv, cells, example_rows, job_times, jobs_since, results_of, write_config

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
AFTER_FITS = {"a/score": 1, "a/split": 1, "a/learning": 1, "a/classes": 1, "a/changes": 1, "a/draw": 1, "report": 1}
AFTER_EDIT = AFTER_FITS | {
    "a/baselines": 1,
    "a/agreement": 1,
    "a/read_corpus": 1,
    "a/describe": 1,
    "a/embed": 1,
    "a/fits": 2,
}


def snakemake(project, *arguments, cores=2):
    command = [sys.executable, "-m", "snakemake", "--snakefile", "code/Snakefile", "--configfile", "config.yaml"]
    return subprocess.run([*command, "--cores", str(cores), *arguments], cwd=project, capture_output=True, text=True)


def run(project, *arguments, cores=2):
    """Plain Snakemake. Returns the jobs that ran."""
    before = job_times(project / "results")
    result = snakemake(project, *arguments, cores=cores)
    assert result.returncode == 0, result.stderr[-3000:]
    return jobs_since(project / "results", before)


def fresh_results(project, cores=2):
    shutil.rmtree(project / "results")
    shutil.rmtree(project / "cache")
    run(project, cores=cores)
    return results_of(project / "results")


def newly_embedded(project, name="a"):
    log = max(project.glob(f"results/logs/{name}/embed.vectors.*.log"), key=os.path.getmtime)
    return int(re.search(r"Embedded (\d+) new", log.read_text())[1])


def tables(results, name):
    return {file: content for file, content in results.items() if file.startswith(f"{name}/")}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = tmp_path_factory.mktemp("finished")
    for part in ("src", "workflow", "profiles", "envs", "resources/example"):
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
    assert for_one_file.pop("a/publish") == 1
    assert (for_one_file + run(project), newly_embedded(project)) == (AFTER_EDIT, 0)
    assert "In the data: 1 label changed." in (project / "results/report.html").read_text()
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
    assert run(project)["a/fits"] == 2 * 2  # kinds of noise, and folds
    shutil.rmtree(project / "results" / "b")
    assert results_of(project / "results") == fresh_results(project)


def test_figure_and_report_changes_train_nothing(project, finished, own_job_server):
    with (project / "code/src/corpuscope/report/templates/page.css").open("a") as file:
        file.write("/* edited */")
    assert run(project) == {"report": 1}
    assert "/* edited */" in (project / "results/report.html").read_text()
    (project / "results/a/figures/fig3_split.pdf").unlink()
    assert "rule report:" in snakemake(project, "--dry-run").stdout
    assert run(project) == {"report": 1}
    assert (project / "results/a/figures/fig3_split.pdf").exists()
    with (project / "code/src/corpuscope/core/figures/style.py").open("a") as file:
        file.write("EDITED = True\n")
    write_config(project, **ONLY_A | {"report": {"dpi": 60}})
    assert run(project) == {"a/draw": 1, "report": 1}
    assert tables(results_of(project / "results"), "a") == tables(results_of(finished / "results"), "a")


def test_a_pool_or_a_comment_trains_nothing(project):
    for file in ("plan/config.py", "models/trainer/kernels.py"):
        with (project / "code/src/corpuscope" / file).open("a") as code:
            code.write("# a comment")
    (project / "pool.csv").write_text("text\nAn unlabelled sentence.\n")
    write_config(project, **ONLY_A | {"catalogue": {"datasets": {"a": {"files": "a.csv", "pool": "pool.csv"}}}})
    assert set(run(project)) <= {"a/describe", "a/agreement", "a/baselines", "a/draw", "report"}
    assert "1 unlabelled" in (project / "results/report.html").read_text()


TOY_STUDY = {
    "__init__": """
from dataclasses import dataclass
from corpuscope.audit.framework.study import Study
from corpuscope.audit.framework.trial import Draw, Trial

@dataclass(frozen=True)
class ToyFindings:
    toy_rows: int

def every_other_row(corpus, trial, seed):
    train, test = corpus.splitter.nth(trial.fold)
    return Draw(1, train[::2], corpus.labels[train[::2]], test)

STUDY = Study(
    findings=ToyFindings, tables=("toy",), reads=("scores",),
    trials=lambda grid: [Trial("halved", "all", fold) for fold in grid.folds], series={"halved": every_other_row},
)
""",
    "analysis": """
from corpuscope.audit.framework.study import Result
from corpuscope.audit.studies.toy import ToyFindings

def analyse(evidence):
    halved = evidence.table("overall").query("study == 'halved'")
    return Result(ToyFindings(halved.train_rows.sum()), {"toy": halved})
""",
    "figures": """
from corpuscope.audit.figures.curves import series_figures

def draw(found, evidence):
    return series_figures(evidence, "halved", ("toy", "toy_by_class"), "with half the rows", "A toy figure.")
""",
    "words": """
from corpuscope.core.report.parts import Answer, Part, Section

def report(found, page):
    answer = Answer("A toy question?", f"{found.toy_rows} toy rows.", "", "toy")
    section = Section("toy", "Toy", page.table("toy", "A toy table.") + page.figures("toy"))
    return Part(answers=[answer], sections=[section], methods="A toy method.")
""",
}
TOY_MODEL = """
import numpy as np
from corpuscope.models.base import Fit

def fit(rows, training, settings, random):
    return Fit({"shares": np.bincount(training.labels, minlength=training.classes) / len(training.rows)})

def predict(parameters, rows, which):
    return np.tile(parameters["shares"], (len(which), 1))
"""
TOY_RANKER = """
import numpy as np

class ByLength:
    description = "a toy that likes long titles"

    def __init__(self, texts, positive_weight, history_size):
        self.lengths = np.array([len(title) for title in texts.titles], float)

    def fit(self, rows, included, worth=None):
        return lambda rows, titles_only=False: self.lengths[rows]
"""


def test_a_study_a_model_and_a_ranker_are_each_their_own_files_and_one_line(project, own_job_server):
    package = project / "code/src/corpuscope"
    (package / "audit/studies/toy").mkdir()
    for folder, files, line in (
        ("audit/studies", {f"toy/{name}": code for name, code in TOY_STUDY.items()}, '"toy": "optional",'),
        ("models", {"toy": TOY_MODEL}, '"toy": ModelEntry("a toy that guesses", (200, 1), (1, 0)),'),
        ("screening/ranking/rankers", {"toy": TOY_RANKER}, '"toy": RankerEntry("toy.ByLength"),'),
    ):
        for name, code in files.items():
            (package / folder / f"{name}.py").write_text(code)
        registry = package / folder / "__init__.py"
        registry.write_text(registry.read_text().replace("\n}\n", f"\n{line}}}\n"))
    toys = {"studies": ["split", "toy", "compare"], "compare": ["toy"]}
    toys |= {"collections": ["synthetic_trials"], "screening": {"ranker": "toy"}}
    write_config(project, **ONLY_A | toys)
    assert run(project)["a/fits"] == 3 * 2  # the study's, the model's and, as its registry has changed, the network's
    page, summary = ((project / "results" / file).read_text() for file in ("report.html", "summary.json"))
    for words in (
        "A toy question?",
        "A toy table.",
        "A toy figure.",
        "A toy method.",
        "a toy that guesses",
        "a toy that likes long titles",
    ):
        assert words in page
    assert json.loads(summary)["datasets"]["a"]["toy_rows"] in (100, 101)


def test_trainer_changes_refit_without_embedding(project):
    with (project / "code/src/corpuscope/models/trainer/kernels.py").open("a") as file:
        file.write("EDITED = True\n")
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
    assert run(project) == AFTER_FITS
    assert tables(results_of(project / "results"), "a") == tables(results_of(finished / "results"), "a")


def test_new_candidates_do_not_embed_the_history_again(project):
    shutil.rmtree(project / "results")
    write_config(project, **SETTINGS | {"datasets": [], "collections": ["c"], "screening": {"ranker": "hybrid"}})
    (project / "past.csv").write_text(as_csv(TRIALS[:150]))
    for end in (170, 180):
        (project / "new.csv").write_text(as_csv(TRIALS[150:end]))
        run(project)
    assert newly_embedded(project, "c") == 10
    assert results_of(project / "results") == fresh_results(project)


def test_cores_and_row_order_change_no_number(project):
    write_config(project, **ONLY_A | {"studies": ["size", "noise", "homogeneity", "suspects", "leakage", "compare"]})
    on_eight = tables(fresh_results(project, cores=8), "a")
    (project / "a.csv").write_text(as_csv(sorted(ROWS, key=lambda row: row["text"])))
    assert tables(fresh_results(project, cores=1), "a") == on_eight


def test_a_bad_data_set_does_not_hold_back_the_others(project):
    (project / "a.csv").write_text(as_csv(ROWS[:180]))
    (project / "b.csv").unlink()
    report = (project / "results/report.html").read_bytes()
    result = snakemake(project, "--keep-going")
    assert result.returncode == 1 and "'b' failed" in result.stderr
    assert sum(int(rows) for (rows,) in cells(project / "results/a/labels.csv", "rows")) == 180
    assert (project / "results/report.html").read_bytes() == report


def test_after_a_plain_copy_touch_keeps_the_results(finished, tmp_path):
    project = shutil.copytree(finished, tmp_path / "copy", copy_function=shutil.copy)
    run(project, "--touch")
    assert not run(project)


def test_snakemakes_own_report_has_captions_and_run_times(project):
    result = snakemake(project, "--report", "snakemake.html")
    assert result.returncode == 0 and "metadata" not in result.stderr, result.stderr
    assert "Each dot is one training run" in (project / "snakemake.html").read_text()
    measured = next(project.glob("results/logs/a/fits/*/*/*.tsv")).read_text().split()
    assert float(measured[measured.index("max_rss") + len(measured) // 2]) > 20


def test_new_predictions_of_ones_own_train_nothing(project):
    entry = {"files": "a.csv", "predictions": "mine.csv"}
    write_config(project, **ONLY_A | {"studies": ["compare"], "compare": [], "catalogue": {"datasets": {"a": entry}}})
    for label in ("Facts", "Order"):
        (project / "mine.csv").write_text(as_csv([{"id": row["id"], "predicted": label} for row in ROWS]))
        ran = run(project)
    assert (ran["a/compare"], ran["a/fits"]) == (1, 0)
