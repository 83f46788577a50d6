"""The wheel, used from an empty folder with its venv not activated: the example, an audit and a screening."""

import csv
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import jsonschema
import openpyxl
import pytest
import rispy
from browser import check_page, opened
from reading_page import logged, press, served
from support import EXAMPLE, ROOT, as_csv, example_rows, job_times, jobs_since

import corpuscope

pytestmark = pytest.mark.usefixtures("own_job_server")  # which runs the wheel's code

MARKUP = '<img src=x onerror="document.title=1"></script>{{7*7}}'
LABELS = {"Facts": MARKUP, "Argument": "$5 to $10, a/b", "Rule": "=1+1", "Reasoning": "_NA", "Order": "None"}
NAME = "my \"$labels\" _b_ & 'more'"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Runs the wheel's `corpuscope`. The dependencies are borrowed from this environment, to save time."""
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run(
        [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT], check=True, capture_output=True
    )
    venv.create(folder / "venv", with_pip=False, symlinks=True)
    python, (wheel,) = folder / "venv/bin/python", folder.glob("*.whl")
    subprocess.run([sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "-q", wheel], check=True)
    (next(folder.glob("venv/lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    def run(*arguments, cwd):
        environment = os.environ | {"PATH": os.defpath, "PYTHONPATH": ""}
        result = subprocess.run(
            [folder / "venv/bin/corpuscope", *arguments], cwd=cwd, env=environment, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stderr
        return result

    run.command = [folder / "venv/bin/corpuscope"]
    return run


def fill_in(workbook, column, entries, copy):
    book = openpyxl.load_workbook(workbook)
    sheet = book.worksheets[0]
    assert not [cell for row in sheet for cell in row if cell.data_type == "f"]
    header = [cell.value for cell in sheet[1]]
    assert sheet.data_validations.dataValidation[0].sqref.ranges.copy().pop().min_col == header.index(column) + 1
    rows = [dict(zip(header, row, strict=True)) for row in sheet.iter_rows(min_row=2)]
    for row, entry in zip(rows, entries(rows), strict=False):
        row[column].value = entry
        row[column].data_type = "s"
    book.save(copy)


def test_the_example(installed, tmp_path):
    result = installed("example", cwd=tmp_path)
    out = tmp_path / "results/example"
    assert result.stdout.endswith(f"Report: {out / 'report.html'}\n")
    run = corpuscope.load_run(out)
    curves = run["synthetic_rulings"]["overall"].groupby(["study", "x"]).weighted_f1.mean()
    assert curves["size"].iloc[0] + 0.2 < curves["size"].iloc[-1] < 0.95
    assert curves["noise_consistent", 0.5] < curves["noise_random", 0.5] < curves["noise_random", 0]
    for name, first in (("synthetic_rulings", 1), ("synthetic_trials", 2)):
        for format in ("png", "pdf"):
            assert sorted(file.name[3] for file in out.glob(f"{name}/figures/fig*.{format}")) == list(
                "123456789"[first - 1 :]
            )
    jsonschema.validate(run.summary, json.loads((ROOT / "docs/summary.schema.json").read_text(encoding="utf-8")))
    assert "Synthetic and model-labelled" in check_page(out / "report.html")
    assert "Nothing to be done" in installed("run", "--dry-run", cwd=out).stdout  # the saved config repeats the run
    installed("run", "--report", "snakemake.html", cwd=out)
    assert "fig9_homogeneity" in (out / "snakemake.html").read_text()
    review_the_example(installed.command, out)


def review_the_example(command, out):
    environment = os.environ | {"PATH": os.defpath, "PYTHONPATH": ""}
    with served(out, command=command, env=environment) as server, opened(server.address) as page:
        page.wait_for_selector(".abstract")
        press(page, "i", "e", "m")
        page.wait_for_selector("text=more exclusions in a row")
        page.select_option("#jobs", "synthetic_rulings (labels)")
        page.wait_for_selector("#current")
        press(page, "k", "s")
    assert [row["value"] for row in logged(out / "synthetic_search/reading")] == ["include", "exclude", "maybe"]
    corrections = logged(out / "synthetic_rulings/reading")
    assert [json.loads(row["key"])["label"] == row["value"] for row in corrections] == [True, False]


def test_an_audit_with_corrections_and_new_documents(installed, tmp_path):
    rows = [
        {"Doc ID": row["document"], "Sentence": f"={row['text']} {MARKUP}", "Category": LABELS[row["label"]]}
        for row in example_rows()[:330]
    ]
    data, out = tmp_path / f"{NAME}.csv".replace("_b_", "<b>"), tmp_path / "results"
    audit = [
        "audit",
        data.name,
        "--encoder",
        "lexical",
        "--quick",
        "--folds",
        "2",
        "--only",
        "split,suspects,homogeneity",
    ]
    data.write_text(as_csv(rows[70:], delimiter=";"), encoding="cp1252")
    assert "text = Sentence, document = Doc ID, label = Category" in installed(*audit, cwd=tmp_path).stdout
    with (out / NAME / "suspects.csv").open() as stream:
        assert not [cell for row in csv.reader(stream) for cell in row if cell.startswith("=")]

    review = out / NAME / "review.xlsx"  # edited in place, though a copy is advised
    fill_in(
        review, "corrected", lambda rows: ["None" if r["label"].value != "None" else "_NA" for r in rows[:10]], review
    )
    data.write_text(as_csv(rows, delimiter=";"), encoding="cp1252")  # the new rows come first, and shift every id
    inputs = review.read_bytes(), data.read_bytes()
    result = installed(*audit, "--corrections", review, cwd=tmp_path)
    assert (review.read_bytes(), data.read_bytes()) == inputs
    assert "review-2.xlsx" in result.stderr

    run = corpuscope.load_run(out)
    facts = run.summary["datasets"][NAME]
    assert (facts["rows"], facts["corrected"]) == (330, 10)
    assert facts["trust"]["f1_against_original"] != facts["trust"]["f1"]
    assert sorted(run[NAME]["suspects"].text) == sorted(row["Sentence"] for row in rows)
    assert set(run[NAME]["classes"].label) == set(LABELS.values())
    shown = check_page(out / "report.html")
    assert all(text in shown for text in (MARKUP, NAME, "Corrections applied\t0\t10", "10 labels changed", "flatters"))


def test_a_screening_from_first_ranking_to_stopping(installed, tmp_path):
    for name in ("synthetic_trials.csv", "synthetic_search.ris"):
        shutil.copy(EXAMPLE / name, tmp_path)
    (tmp_path / "pubmed.nbib").write_text(
        f"PMID- 12\nTI  - ={MARKUP} and consent\nFAU - Ab, C\nMH  - Humans\nDP  - 2017\n"
    )
    screen = [
        "screen",
        "--history",
        "synthetic_trials.csv",
        "--candidates",
        "synthetic_search.ris",
        "pubmed.nbib",
        "--name",
        "c",
    ]
    installed(*screen, cwd=tmp_path)
    out = tmp_path / "results"
    first = corpuscope.load_run(out)["c"]
    counts = dict(first["counts"].values)
    assert (counts["read"], counts["duplicates"], counts["already_screened"]) == (808, 4, 3)
    assert counts["to_read"] + counts["set_aside"] == len(first["ranked"]) == 801
    assert counts["to_read"] == first["ranked"].screen.sum()
    assert first["ranked"].probability.is_monotonic_decreasing
    assert first["ranked"].set_index("id").loc["12", ["source:MH", "has_abstract"]].tolist() == ["Humans", False]
    assert all(id == f"{kept}-again" for id, kept in first["duplicates"][["id", "duplicate_of"]].values)
    exported = rispy.load(Path(out / "c/ranked.ris"), encoding="utf-8")
    assert [(record["id"], record["title"]) for record in exported] == list(
        map(tuple, first["ranked"][["id", "title"]].values)
    )

    fill_in(
        out / "c/ranked.xlsx", "decision", lambda rows: ["include"] * 25 + ["exclude"] * 765, tmp_path / "mine.xlsx"
    )
    before = job_times(out)
    assert "May I stop? Yes." in installed(*screen, "--decisions", "mine.xlsx", cwd=tmp_path).stdout
    assert set(jobs_since(out, before)) == {"c/take_in", "c/rank", "c/export", "c/database", "c/draw", "report"}
    second = corpuscope.load_run(out)["c"]
    assert second["ranked"].id[:790].tolist() == first["ranked"].id[:790].tolist()
    assert second["counts"].records[1:].sum() == 808
    carried = second["next_history"].set_index("id").decision
    assert carried[second["ranked"].id].tolist() == ["include"] * 25 + ["exclude"] * 765 + ["unread"] * 11
    assert MARKUP in check_page(out / "report.html")
