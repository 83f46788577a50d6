"""The user's own split, predictions and vectors."""

import numpy as np
import pandas as pd
import pytest
from journals import read_declared
from support import as_csv

from corpuscope import InputError
from corpuscope.audit.config import DatasetEntry
from corpuscope.audit.data.cautions import cautions
from corpuscope.audit.data.prepare import prepare, refuse_more_splits
from corpuscope.audit.data.read.own_model import OwnPredictions, read_own_predictions
from corpuscope.audit.data.read.vectors import read_vectors
from corpuscope.audit.data.splits.own_split import folds_table
from corpuscope.audit.data.splits.splitter import TRAINING_ONLY, VALIDATION
from corpuscope.audit.stats import trust
from corpuscope.audit.studies.suspects import doubts
from corpuscope.core.write.latex import latex_table

ROWS = [{"document": f"d{n // 3}", "text": f"Text {n}", "label": "AB"[n % 2]} for n in range(90)]


def prepared(**keys):
    entry = DatasetEntry(**keys)
    dataset, corrections, _ = read_declared(entry)
    table, about = prepare("data", dataset, corrections, entry, folds=5, seed=0)
    return table, about, " ".join(cautions(dataset, table, about))


def with_split(write, values):
    return write("data.csv", as_csv([row | {"part": values[n * len(values) // 90]} for n, row in enumerate(ROWS)]))


def test_train_dev_and_test(write):
    table, about, notes = prepared(files=with_split(write, ["Train", "valid", "test"]), split="part")
    assert table.fold.tolist() == [TRAINING_ONLY] * 30 + [VALIDATION] * 30 + [0] * 30
    assert (about.fold_name(table.fold.unique()).tolist(), notes) == (["train", "dev", "test"], "")
    assert sorted(table.own_fold.unique()) == list(range(5))


def test_fold_numbers_and_documents_that_cross_them(write):
    table, about, notes = prepared(files=with_split(write, ["10", "9", "fold 2", "9"]), split="part")
    assert (about.fold_names, table.fold[0]) == (["2", "9", "10"], 2)
    assert "both sides of your split, which flatters the scores: 2 ('d7', 'd22')" in notes
    with pytest.raises(InputError, match="splits: 3"):
        refuse_more_splits("data", about, 2)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (["train", "tset"], "row '46' has the split 'tset'"),
        (["train", ""], "no split"),
        (["train"], "no labelled test"),
    ],
)
def test_a_bad_split_is_named(write, values, message):
    with pytest.raises(InputError, match=message):
        prepared(files=with_split(write, values), split="part")


def test_test_files_are_kept_apart_only_when_asked(write):
    train, test = (
        write("train.csv", as_csv(ROWS[:60])),
        write("test.csv", as_csv([*ROWS[60:], ROWS[0] | {"document": "x"}])),
    )
    assert "--test" in prepared(files=[train, test])[2]
    table, _, notes = prepared(files=train, test=test)
    assert table.fold.value_counts().to_dict() == {TRAINING_ONLY: 60, 0: 31}
    assert "copy on the other side of your split: 1 of 31" in notes


@pytest.mark.parametrize("document", [None, "none"])
def test_old_rows_keep_their_folds_and_predictions(write, document):
    old, about, _ = prepared(files=write("old.csv", as_csv(ROWS[24:])), document=document)
    tested = trust.Tested(np.arange(len(old)), old.fold.to_numpy(), old.label.to_numpy()[None])
    folds = write("folds.csv", folds_table(old, about, tested, "words").to_csv(index=False))
    new = prepared(files=write("new.csv", as_csv(ROWS)), folds_from=folds, document=document)[0].set_index("text")
    assert new.fold[old.text].tolist() == old.fold.tolist()
    assert new.earlier[old.text].tolist() == about.names[old.label].tolist()
    assert (new.earlier == "").sum() == 24
    assert np.ptp(new.groupby("fold").group.nunique()) <= 1


@pytest.fixture
def corpus(write):
    return prepared(files=write("data.csv", as_csv(ROWS)))[:2]


@pytest.mark.parametrize("columns", [{"predicted": "b"}, {"A": 0.2, "B": 0.8, "label": "A"}, {"p_B": 0.8, "p_A": 0.2}])
def test_predictions_are_labels_or_probabilities(write, corpus, columns):
    file = write("mine.csv", as_csv([{"id": n} | columns for n in range(91, 0, -1)]))
    assert read_own_predictions([file], [], *corpus)["yours"].predicted.tolist() == [1] * 90


def test_named_predictions_may_be_partial_and_hold_refusals(write, corpus):
    answers = {"1": "a.", "2": "I cannot help with that", "3": " B"}
    files = [
        write(f"{n}.csv", as_csv([{"id": id, "predicted": said} for id, said in answers.items()][:n])) for n in (1, 3)
    ]
    entry = DatasetEntry(files=files[0], predictions=[f"short={files[0]}", f"prompt 2={files[1]}"])
    found = read_own_predictions(entry.predictions, entry.prediction_names, *corpus)
    assert {name: int(own.known.sum()) for name, own in found.items()} == {"short": 1, "prompt 2": 3}
    assert found["prompt 2"].predicted[:3].tolist() == [0, 2, 1]  # 2 is no class
    assert found["prompt 2"].no_class[:3].tolist() == ["", answers["2"], ""]


def test_a_column_gives_the_order_of_shuffled_rows(write):
    rows = [row | {"sentence_number": n % 3, "rank": -n} for n, row in enumerate(ROWS)]
    file = write("shuffled.csv", as_csv(np.random.default_rng(0).permutation(rows).tolist()))
    assert prepared(files=file)[0].text.tolist() == [row["text"] for row in ROWS]
    assert prepared(files=file, order="rank")[0].text[:3].tolist() == ["Text 2", "Text 1", "Text 0"]


@pytest.mark.parametrize(
    ("ids", "columns", "message"),
    [
        (range(100, 189), {"predicted": "A"}, "none of its ids is that of a test row"),
        ([1, *range(1, 91)], {"predicted": "A"}, "'1' comes twice"),
        (range(1, 91), {"predicted": "C"}, "line 2: 'C' is not a class"),
        (range(1, 91), {"p_A": 0.5, "p_B": 0.3, "p_C": 0.2}, "'p_C' names no class"),
        (range(1, 91), {"A": 3, "B": -2}, "between 0 and 1"),
    ],
)
def test_bad_predictions_are_named(write, corpus, ids, columns, message):
    with pytest.raises(InputError, match=message):
        read_own_predictions([write("mine.csv", as_csv([{"id": n} | columns for n in ids]))], [], *corpus)


def test_a_good_model_of_the_users_finds_errors_and_a_random_one_does_no_harm():
    random = np.random.default_rng(0)
    truth, wrong = random.integers(2, size=1000), random.random(1000) < 0.1
    labels, ours = np.where(wrong, 1 - truth, truth), np.where(np.eye(2)[truth], 0.7, 0.3)
    good, useless = (
        doubts.with_own_model(start, OwnPredictions(np.ones(1000, bool), guess, np.full((1000, 2), np.nan)), labels)
        for start, guess in ((np.full((1000, 2), 0.5), truth), (ours, random.integers(2, size=1000)))
    )
    assert ((good.argmax(axis=1) != labels) == wrong).all()
    assert ((useless.argmax(axis=1) != labels) == wrong).all()


@pytest.mark.parametrize("kind", ["npy", "npz", "list.parquet", "wide.parquet", "csv", "jsonl"])
def test_vectors_come_in_many_forms(tmp_path, corpus, kind):
    rows, file, ids = corpus[0], tmp_path / f"vectors.{kind}", np.arange(90, 0, -1)
    values = np.random.default_rng(0).normal(size=(90, 3)).astype("float32")
    as_list, wide = (
        pd.DataFrame({"id": ids, "embedding": values[::-1].tolist()}),
        pd.DataFrame(values[::-1], columns=list("uvw")),
    )
    {
        "npy": lambda: np.save(file, values),
        "npz": lambda: np.savez(file, ids=ids, vectors=values[::-1]),
        "list.parquet": lambda: as_list.to_parquet(file),
        "wide.parquet": lambda: wide.assign(id=ids, label=1.0).to_parquet(file),
        "csv": lambda: wide.assign(id=ids, label=1).to_csv(file),
        "jsonl": lambda: as_list.to_json(file, orient="records", lines=True),
    }[kind]()
    np.testing.assert_allclose(read_vectors([file], rows, 90), values[rows.order], rtol=1e-5)
    with pytest.raises(InputError, match=r"missing|90 vectors for 91"):
        read_vectors([file], rows.assign(id=rows.id.replace("1", "new")), 91)


def test_pickled_or_broken_vectors_are_refused(tmp_path, corpus):
    np.savez(tmp_path / "pickled.npz", id=np.arange(1, 91).astype(object), vectors=np.ones((90, 2)))
    (tmp_path / "gap.csv").write_text("id,u,v\n1,,0\n" + "".join(f"{n},1,0\n" for n in range(2, 91)))
    np.save(tmp_path / "broken.npy", np.full((90, 2), np.nan))
    for file, message in (("pickled.npz", "not vectors"), ("broken.npy", "no finite number"), ("gap.csv", "row '1'")):
        with pytest.raises(InputError, match=message):
            read_vectors([tmp_path / file], corpus[0], 90)


def test_latex_keeps_text_as_text():
    frame = pd.DataFrame({"label": [r"[50% \x_y & é]"], "f1": [-0.5], "low": [-0.6], "high": [0.1]})
    table = latex_table(frame, {"f1": ("low", "high")}).decode()
    assert r"{[50\% {\textbackslash}x\_y \& é]} & $-$0.500 [$-$0.600, 0.100] \\" in table
