"""A user's estimators and machines through the workflow, and marked documents through to shares."""

import runpy
import shutil

import pandas as pd
import pytest
from browser import opened
from support import ROOT, TINY, as_csv, corpuscope, error_line, example_rows, job_times, jobs_since

from corpuscope import load_run, predict, run_audit
from corpuscope.cli import main

ROWS = [row for row in example_rows()[:260] if row["label"]]
FAULTY = """
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

def raises():
    return 1 / 0

def certain():
    return make_pipeline(TfidfVectorizer(), LinearSVC(random_state=0))

class Short:
    def fit(self, texts, labels): pass
    def predict(self, texts): return ["Facts"]
"""


def test_estimators_score_as_in_a_loop_by_hand_and_fail_alone(write, tmp_path):
    (
        write("a.csv", as_csv(ROWS)),
        write("faulty.py", FAULTY),
        shutil.copy(ROOT / "resources/estimators/tfidf.py", tmp_path),
    )
    own = ["mine=tfidf.py:make", *(f"{name.lower()}=faulty.py:{name}" for name in ("raises", "certain", "Short"))]
    audit = [
        "audit",
        "a.csv",
        "--encoder",
        "lexical",
        "--folds",
        "2",
        "--quick",
        "--only",
        "compare",
        "--estimator",
        *own,
    ]
    audit += ["--compare", "mine,raises,certain,short"]
    corpuscope(*audit, "--model", "words", cwd=tmp_path)
    run, out = load_run(tmp_path / "results"), tmp_path / "results"
    rows, make = (
        pd.DataFrame(ROWS).merge(run["a"]["folds"][["id", "fold"]]),
        runpy.run_path(tmp_path / "tfidf.py")["make"],
    )
    said = run["a"]["predictions"].query("model == 'mine'").set_index("id").predicted
    for fold, test in rows.groupby("fold"):
        train = rows[rows.fold != fold]
        assert make().fit(train.text, train.label).predict(test.text).tolist() == said[test.id].tolist()
    assert run["a"]["comparison"].model.tolist() == ["words", "mine", "certain"]
    page = (out / "report.html").read_text()
    assert all(words in page for words in ("ZeroDivisionError", "gave the shape (1,)", "counts as certain"))

    before = job_times(out)
    write("tfidf.py", (tmp_path / "tfidf.py").read_text().replace("C=20", "C=2"))
    corpuscope(*audit, "--model", "words", cwd=tmp_path)
    refitted = [log for log, time in job_times(out).items() if "fits" in log.parts and before.get(log) != time]
    assert (jobs_since(out, before)["a/fits"], {log.parts[-3] for log in refitted}) == (2, {"mine"})


def test_an_estimator_that_the_run_needs_stops_it_with_one_line(write, tmp_path):
    write("a.csv", as_csv(ROWS)), write("faulty.py", FAULTY)
    audit = ["audit", "a.csv", "--encoder", "lexical", "--folds", "2", "--quick", "--only", "split", "--model", "mine"]
    line = error_line(corpuscope(*audit, "--estimator", "mine=faulty.py:raises", cwd=tmp_path, succeed=False))
    assert "faulty.py: your estimator raised ZeroDivisionError" in line


def test_machines_on_a_scale(tmp_path):
    scale = ["Order", "Facts", "Argument", "Rule", "Reasoning"]
    votes = [row | {"annotator": who} for row in ROWS for who in ("ana", "ben", "eve", "good")]
    votes += [row | {"annotator": "bad", "label": "Facts"} for row in ROWS]
    run = run_audit(
        pd.DataFrame(votes),
        out=tmp_path,
        machines=["good", "bad"],
        ordinal=scale,
        studies=["split", "suspects"],
        **TINY,
    )
    assert run["data"]["machines"].set_index("machine").passes.to_dict() == {"good": True, "bad": False}
    assert run["data"]["classes"].label.tolist() == scale
    assert run["data"]["baselines"].weighted_f1.iloc[1] == 1  # the machines did not lower the people's agreement
    assert "model-labelled" in run.summary["datasets"]["data"]["methods"]


def test_from_marked_documents_to_shares(write, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    spans, labelled = [], [row for row in example_rows() if row["label"]]
    for name, rows in pd.DataFrame(labelled).groupby("document"):
        ends = (rows.text.str.len() + 1).cumsum() - 1
        write(
            f"{'old' if name < 'synthetic-20' else 'new/' + 'ab'[int(name[-1]) % 2]}/{name}.txt", "\r\n".join(rows.text)
        )
        marked = rows.assign(start=ends - rows.text.str.len(), end=ends)[["document", "label", "start", "end"]]
        spans += marked.to_dict("records") * (name < "synthetic-20")
    write("new/a/odd.html", "<p>Zxqv &lt;script&gt;document.title=1&lt;/script&gt; kkjh.</p>")
    run = run_audit(
        write("spans.csv", as_csv(spans)),
        spans_of="old",
        pool="new",
        studies=["compare", "forecast", "suspects"],
        **TINY,
    )
    facts = run.summary["datasets"]["data"]
    assert (facts["pool"] > 200, facts["recommended"]["model"]) == (True, facts["final_model"])

    assert main(["predict", "results/data", "new", "--out", "p.csv", "--html", "pages", "--sample", "60"]) == 0
    assert f"was {facts['recommended']['weighted_f1']:.3f} (" in capsys.readouterr().out
    rows, sheet = pd.read_csv("p.csv"), pd.read_csv("p_to_check.csv")
    assert set(rows.document[rows.unlike.notna()]) >= {"a/odd.html"}
    pd.testing.assert_frame_equal(frame := predict("results/data", "new"), rows[list(frame)], check_dtype=False)
    assert (len(sheet), {"predicted", "probability"} & set(sheet), sheet.label.isna().all()) == (60, set(), True)
    with opened(next(tmp_path.glob("pages/a_odd*")).as_uri()) as page:
        assert (page.title(), "<script>" in page.inner_text("main")) == ("a/odd.html", True)

    truth = {row["text"]: row["label"] for row in labelled}
    sheet.assign(label=[truth.get(text, "Facts") for text in sheet.text]).to_csv("checked.csv", index=False)
    assert main(["shares", "p.csv", "--checked", "checked.csv", "--by", "folder", "--out", "s.csv"]) == 0
    facts_share = pd.read_csv("s.csv").query("label == 'Facts'").set_index("group", drop=False)
    assert facts_share.share["b"] == pytest.approx(
        (rows[rows.folder == "b"].text.map(truth) == "Facts").mean(), abs=0.12
    )

    alone = predict("results/data", pd.DataFrame({"text": ["Zxqv wrtp kkjh."] * 9}))
    assert "withheld" in alone.attrs["notes"][-1]
    assert "context" not in alone.attrs["notes"][0]
