"""Whole pieces of work, as a team would do them."""

import json

import jsonschema
import numpy as np
import openpyxl
import pandas as pd
import pytest
from sklearn.metrics import f1_score
from support import ROOT, TINY, as_csv, corpuscope, error_line, example_rows

from corpuscope import load_run, run_audit

ROWS = [row for row in example_rows()[:330] if row["label"]]
SMALL = ["--encoder", "lexical", "--quick", "--folds", "2"]


def facts_of(run, name):
    jsonschema.validate(run.summary, json.loads((ROOT / "docs/summary.schema.json").read_text(encoding="utf-8")))
    return run.summary["datasets"][name]


def test_two_annotators_through_adjudication_to_new_labels(write, tmp_path):
    def save(rows):
        second = [
            row | {"label": "Rule"} if int(row["id"]) % 4 == 0 and row["label"] == "Reasoning" else row for row in rows
        ]
        write("a.csv", as_csv(rows)), write("b.csv", as_csv(second))

    save([row for row in ROWS if row["document"] != ROWS[0]["document"]])
    audit = ["audit", "a.csv", "b.csv", *SMALL, "--compare", "context", "--only"]
    assert "each is read as one annotator" in corpuscope(*audit, "split,suspects", cwd=tmp_path).stdout
    first = load_run(tmp_path / "results")
    ties = facts_of(first, "a")["ties"]
    assert first["a"]["disputed_pairs"].values.tolist() == [["Reasoning", "Rule", ties]]
    book = openpyxl.load_workbook(tmp_path / "results/a/review.xlsx")
    header, *lines = book.worksheets[0].rows
    for line in (dict(zip((cell.value for cell in header), line, strict=True)) for line in lines[:ties]):
        assert (line["kind"].value, line["votes"].value) == ("tie", "a: Reasoning | b: Rule")
        line["corrected"].value = "Reasoning"
    book.save(tmp_path / "settled.xlsx")

    save(ROWS)
    corpuscope(*audit, "compare", "--corrections", "settled.xlsx", "--folds-from", "results/a/folds.csv", cwd=tmp_path)
    second = load_run(tmp_path / "results")
    facts, tables = facts_of(second, "a"), second["a"]
    assert facts["adjudicated"] == ties
    assert first["a"]["folds"].merge(tables["folds"], on="id").eval("fold_x == fold_y").all()
    assert 0 < facts["change"]["rows"] <= len(first["a"]["folds"])
    assert (tables["corrected"].eval("label != final_label and final_label != ''")).sum() == ties
    for model, rows in tables["predictions"].groupby("model"):
        folds = [fold for _, fold in rows.groupby("fold")]
        by_fold = [f1_score(f.label, f.predicted, average="weighted", sample_weight=f.get("weight")) for f in folds]
        assert tables["comparison"].set_index("model").weighted_f1[model] == pytest.approx(np.mean(by_fold))
    assert facts["answers"][0]["question"] == "What should I do next?"
    assert "Beside the paper" not in (tmp_path / "results/report.html").read_text()

    new = [{"document": row["document"], "text": row["text"], "mine": row["label"]} for row in example_rows()[400:500]]
    predict = ["predict", "results/a", write("new.csv", as_csv(new)), "--out", "labels.csv"]
    for _ in range(2):
        corpuscope(*predict, cwd=tmp_path)
    labelled = pd.read_csv(tmp_path / "labels.csv")
    assert list(labelled) == ["document", "text", "mine", "predicted", "probability"]
    assert (labelled.mine == labelled.predicted).mean() > 0.6
    write("labels.csv", "edited")
    assert "has been edited" in error_line(corpuscope(*predict, cwd=tmp_path, succeed=False))


def test_multi_label_data_from_a_notebook_with_its_own_split_vectors_and_model(write, tmp_path):
    random, frame = np.random.default_rng(0), pd.DataFrame(ROWS)
    truth = random.random((len(frame), 3)) < 0.3
    frame["label"] = [[name for name, has in zip("xyz", row, strict=True) if has] for row in truth]
    number = pd.factorize(frame.document)[0]
    frame = frame.assign(
        part=np.array(["train", "train", "dev", "test"])[number % 4], court=np.where(number < 7, "low", "high")
    )
    np.save(tmp_path / "vectors.npy", truth + random.normal(0, 0.3, truth.shape))
    mine = write("mine.csv", pd.DataFrame(truth * 0.9, columns=list("xyz")).assign(id=frame.id).to_csv(index=False))
    own = {
        "multi_label": True,
        "split": "part",
        "source": "court",
        "vectors": tmp_path / "vectors.npy",
        "predictions": mine,
    }
    run = run_audit(frame, out=tmp_path / "results", quick=True, compare=["combined"], **TINY | own)
    facts, tables = facts_of(run, "data"), run["data"]
    assert "What should I do next?" in repr(run)
    report = (tmp_path / "results/report.html").read_text()
    assert "sigmoid outputs" in report and "softmax" not in report
    assert set(tables["overall"].study) == {"size", "split", "split_sentences", "noise_missed", "noise_spurious"}
    scores = tables["comparison"].set_index("model").micro_f1
    assert scores["yours"] == 1 > scores["combined"] > 0.75
    assert "Confusions of yours" in report
    assert scores["network"] == pytest.approx(facts["trust"]["micro_f1"])
    assert set(tables["predictions"].id) == set(frame.id[frame.part == "test"])
    assert set(tables["sources"].train) == {"all", "low", "high"}
    assert tables["cooccurrence"].rows.tolist() == (truth.T.astype(int) @ truth).ravel().tolist()
    assert len(tables["suspects"]) == len(frame)

    predict = ["predict", "results/data", "results/data.input.jsonl", "--out", "labels.csv"]
    assert "--vectors" in error_line(corpuscope(*predict, cwd=tmp_path, succeed=False))
    corpuscope(*predict, "--vectors", "vectors.npy", cwd=tmp_path)
    assert (
        pd.read_csv(tmp_path / "labels.csv").predicted == frame.label.map("; ".join).replace("", "none")
    ).mean() > 0.7
