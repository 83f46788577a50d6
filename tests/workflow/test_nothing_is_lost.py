"""corpuscope replaces only what it wrote, and a run that is refused changes nothing."""

import shutil

import pytest
from support import EXAMPLE, as_csv, corpuscope, error_line, example_rows, results_of

from corpuscope import load_run

AUDIT = ["audit", "labels.csv", "--encoder", "lexical", "--quick", "--folds", "2", "--only", "suspects"]
SCREEN = ["screen", "--history", "past.csv", "--candidates", "new.ris"]


def files_in(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture(scope="module")
def screened(tmp_path_factory):
    folder = tmp_path_factory.mktemp("screened")
    (folder / "labels.csv").write_text(as_csv(example_rows()[:120]))
    (folder / "past.csv").write_text(as_csv(example_rows("synthetic_trials.csv")[:150]))
    shutil.copy(EXAMPLE / "synthetic_search.ris", folder / "new.ris")
    corpuscope(*SCREEN, cwd=folder)
    return folder


@pytest.fixture
def project(screened, tmp_path):
    return shutil.copytree(screened, tmp_path / "copy")


def test_the_users_own_files_stop_the_run_or_stay(write, tmp_path):
    write("labels.csv", as_csv(example_rows()[:120]))
    in_the_way = [write(name, "mine") for name in ("report.html", "summary.json", "labels/classes.csv")]
    beside = [write(name, "mine") for name in ("labels/figures/plot.svg", "labels/counts.csv")]
    before = files_in(tmp_path)
    refusal = error_line(corpuscope(*AUDIT, "--out", ".", cwd=tmp_path, succeed=False))
    assert all(file.name in refusal for file in in_the_way)
    assert files_in(tmp_path) == before
    for file in in_the_way:
        file.unlink()
    corpuscope(*AUDIT, "--out", ".", cwd=tmp_path)
    assert [file.read_text() for file in beside] == ["mine", "mine"]


def test_an_edited_sheet_stays_and_a_copied_project_works_on_itself(project, screened):
    out, original = project / "results", files_in(screened)
    edited = (out / "past/ranked.csv").read_bytes().replace(b",,", b",include,", 1).rstrip()
    (out / "past/ranked.csv").write_bytes(edited)
    config = out / "config.yaml"
    config.write_text(config.read_text().replace("corpuscope report", "Another title"))
    corpuscope("run", cwd=out)
    assert "Another title" in (out / "report.html").read_text()
    assert (out / "past/ranked.csv").read_bytes() == edited
    assert files_in(screened) == original


def test_a_refused_run_leaves_the_last_results_whole(project):
    before = results_of(project / "results")
    (project / "other.csv").write_text("id,title,decision\nx1,A record from another search,include\n")
    (project / "past.csv").write_text(as_csv(example_rows("synthetic_trials.csv")[:140]))
    assert "other.csv" in error_line(corpuscope(*SCREEN, "--decisions", "other.csv", cwd=project, succeed=False))
    assert results_of(project / "results") == before
    assert len(load_run(project / "results")["past"]["ranked"])


@pytest.mark.parametrize("name", ["labels", "past"])
def test_a_report_that_another_replaces_stays_reachable(project, name):
    out = project / "results"
    before = results_of(out)
    assert "replaces that of 'past'" in corpuscope(*AUDIT, "--name", name, cwd=project).stderr
    assert results_of(out / "earlier_runs/1_past") == before
    assert "earlier_runs/1_past/report.html" in (out / "report.html").read_text()
    assert (out / "past/ranked.xlsx").exists() == (name != "past")


def test_the_trust_card_carries_what_changes_its_meaning(write, tmp_path):
    rows = [row | {"a": "Rare" if row["label"] == "Rule" else "Common"} for row in example_rows()[:330]]
    rows = [
        {"document": row["document"], "text": row["text"] if n % 3 else "So ordered.", "a": row["a"]}
        | {"b": row["a"] if n % 10 else "Other"}
        for n, row in enumerate(rows)
    ]
    write("labels.csv", as_csv(rows))
    corpuscope(*AUDIT[:-1], "split,leakage", "--model", "words", "--label", "a,b", cwd=tmp_path)
    facts = load_run(tmp_path / "results").summary["datasets"]["labels"]
    (card,) = (answer["detail"] for answer in facts["answers"] if answer["evidence"] == "trust")
    assert f"{facts['trust']['macro_f1']:.3f} ({facts['trust']['macro_low']:.3f} to" in card
    assert "36% of the test rows have a copy" in card
    assert "The annotators tied on 33 texts (10%)" in card
    assert "33 texts (10% of all), on which the annotators tied" in facts["methods"]
