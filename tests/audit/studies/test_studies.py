from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as reference
from sklearn.model_selection import PredefinedSplit
from sklearn.neighbors import NearestNeighbors

from corpuscope import InputError
from corpuscope.audit import studies
from corpuscope.audit.config import DatasetEntry
from corpuscope.audit.data import prepare
from corpuscope.audit.data.cautions import cautions
from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.data.read.model import Dataset, Example
from corpuscope.audit.data.splits.dealing import assign_folds
from corpuscope.audit.data.splits.splitter import TRAINING_ONLY, VALIDATION, Splitter
from corpuscope.audit.framework.fitting import run_trial
from corpuscope.audit.framework.scores import Prediction, score_tables
from corpuscope.audit.framework.trial import Trial
from corpuscope.audit.stats import metrics, neighbours
from corpuscope.audit.stats.homogeneity import homogeneity
from corpuscope.audit.studies.homogeneity.analysis import homogeneity_by_label
from corpuscope.audit.studies.noise_confusion.trials import confused_labels
from corpuscope.audit.studies.size.trials import size_grid
from corpuscope.models.classifier import Classifier
from corpuscope.plan.config import parse_config

RANDOM = np.random.default_rng(0)
GROUPS = np.sort(RANDOM.integers(20, size=300))
CORPUS = Corpus(RANDOM.integers(4, size=300), GROUPS, GROUPS % 5, 4, RANDOM.normal(size=(300, 6)).astype("float32"))
STEPS = {"size": "3of16", "split": "all", "noise": "0.3", "coarse": "0.25"}
SERIES = {name: draw for study in studies.STUDIES for name, draw in studies.load(study).series.items()}
SETS = np.array([[False, False], [True, False], [False, True], [True, True]])
HOLDOUT = replace(CORPUS, folds=np.select([GROUPS < 12, GROUPS < 15], [TRAINING_ONLY, VALIDATION], 0))


def draw_split(corpus, trial, seed):
    return SERIES[trial.study](corpus, trial, seed)


def fitted(corpus, trial):
    config = parse_config({"network": {"max_epochs": 3}})
    return run_trial(corpus, trial, SERIES[trial.study], Classifier.of("network", config), config.seed)


@pytest.mark.parametrize("corpus", [CORPUS, HOLDOUT], ids=["folds", "holdout"])
@pytest.mark.parametrize("study", SERIES)
def test_no_test_row_informs_training(study, corpus):
    trial = Trial(study, STEPS[study.partition("_")[0]], 0)
    if study in ("noise_missed", "noise_spurious"):
        corpus = replace(corpus, classes=2, membership=SETS)
    outcome = fitted(corpus, trial)
    train, test = outcome.drawn.train, outcome.drawn.test
    assert not set(train) & set(test)
    assert bool(set(GROUPS[train]) & set(GROUPS[test])) == (study == "split_sentences")
    labels = corpus.labels.copy()
    labels[test] = 0
    np.testing.assert_array_equal(fitted(replace(corpus, labels=labels), trial).probabilities, outcome.probabilities)


@pytest.mark.parametrize("folds", [CORPUS.folds, np.where(GROUPS < 12, TRAINING_ONLY, GROUPS % 2)])
def test_splits_agree_with_scikit_learn(folds):
    for ours, theirs in zip(Splitter(folds).split(), PredefinedSplit(folds).split(), strict=True):
        assert list(map(list, ours)) == list(map(list, theirs))


@pytest.mark.parametrize("study", ["split", "split_sentences"])
def test_each_row_is_tested_once(study):
    tested = np.concatenate([draw_split(CORPUS, Trial(study, "all", fold), 0).test for fold in range(5)])
    assert sorted(tested) == list(range(300))


def test_documents_are_added_one_at_a_time():
    *drawn, beyond = (draw_split(CORPUS, Trial("size", f"{step}of40", 0), 0) for step in range(1, 18))
    assert [len(set(GROUPS[split.train])) for split in drawn] == [split.x for split in drawn] == list(range(1, 17))
    assert all(set(small.train) < set(large.train) for small, large in pairwise(drawn))
    assert beyond is None


@given(st.integers(1, 10**6), st.integers(2, 60))
def test_the_size_grid_rises_to_the_full_set(largest, points):
    grid = size_grid(largest, points)
    assert (grid, grid[-1], len(grid)) == (sorted(set(grid)), largest, min(largest, points))


@pytest.mark.parametrize("study", ["noise_random", "noise_consistent", "noise_confusion"])
def test_noise_is_exact_and_nested(study):
    earlier = {}
    for share in (0, 0.05, 0.3, 0.9):
        split = draw_split(CORPUS, Trial(study, str(share), 0), 0)
        wrong = {
            row: label
            for row, label in zip(split.train, split.train_labels, strict=True)
            if label != CORPUS.labels[row]
        }
        assert len(wrong) == round(share * len(split.train))
        assert earlier.items() <= wrong.items()
        earlier = wrong
    swaps = {(CORPUS.labels[row], label) for row, label in wrong.items()}
    assert swaps == {(0, 3), (1, 0), (2, 1), (3, 2)} if study == "noise_consistent" else len(swaps) == 12


@pytest.mark.parametrize(("study", "sign"), [("noise_missed", -1), ("noise_spurious", 1)])
def test_multi_label_noise_changes_each_label_by_its_share(study, sign):
    corpus = replace(CORPUS, classes=2, membership=SETS)
    small, large = (draw_split(corpus, Trial(study, share, 0), 0) for share in ("0.1", "0.3"))
    clean = SETS[corpus.labels[large.train]]
    assert (large.train_labels.sum(axis=0) - clean.sum(axis=0)).tolist() == (
        sign * (0.3 * clean.sum(axis=0)).round()
    ).tolist()
    assert ((small.train_labels != clean) <= (large.train_labels != clean)).all()


def test_multi_label_scores_agree_with_scikit_learn():
    truth, predicted = RANDOM.random((2, 200, 4)) < 0.3
    counts = metrics.tally(truth, predicted, 4)
    for average in ("weighted", "macro", "micro"):
        assert getattr(metrics, f"{average}_f1")(counts) == pytest.approx(
            reference.f1_score(truth, predicted, average=average)
        )
    np.testing.assert_array_equal(metrics.tally(truth, predicted, 4, np.arange(200) % 7).sum(axis=0), counts)


def test_confusions():
    truth, predicted = RANDOM.integers(4, size=(2, 200))
    np.testing.assert_array_equal(metrics.confusions(truth, predicted, 4), reference.confusion_matrix(truth, predicted))
    of_sets = metrics.confusions(SETS[[1, 1, 0, 3, 0]], SETS[[2, 0, 2, 3, 0]], 2)
    assert of_sets.tolist() == [[1, 1, 1], [0, 1, 0], [0, 1, 1]]


def test_multi_label_homogeneity_is_the_share_of_neighbours_with_each_label():
    near = NearestNeighbors(n_neighbors=20).fit(CORPUS.vectors).kneighbors(return_distance=False)
    truth = SETS[CORPUS.labels]
    np.testing.assert_allclose(
        homogeneity_by_label(CORPUS.vectors, truth, GROUPS, neighbours=20, seed=0)[0],
        [truth[near[has]].mean(axis=(0, 1)) for has in truth.T],
    )


def test_the_split_fit_may_stand_in_for_no_noise():
    trial = Trial("noise_random", "0", 2, same_as="split")
    own, shared = (fitted(CORPUS, one).probabilities for one in (trial, trial.fitted_as))
    np.testing.assert_array_equal(own, shared)


def test_confusion_noise_follows_its_matrix():
    wrong = confused_labels(np.zeros(4000, int), np.array([[0.6, 0.3, 0.1]] * 3), np.random.default_rng(0))
    assert np.bincount(wrong) / 4000 == pytest.approx([0, 0.75, 0.25], abs=0.02)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4)), min_size=1))
def test_f1_agrees_with_scikit_learn(pairs):
    truth, predicted = np.array(pairs).T
    counts, present = metrics.tally(truth, predicted, 5), np.unique(truth)
    for average, ours in (("weighted", metrics.weighted_f1), ("macro", metrics.macro_f1)):
        assert ours(counts) == pytest.approx(reference.f1_score(truth, predicted, labels=present, average=average))


def test_what_is_undefined_is_not_zero():
    fit = Prediction("size", 1, 0, 0, 9, 1, np.arange(4), np.array([0, 0, 0, 2]))
    _, scores = score_tables(
        [fit], np.array([0, 0, 1, 1]), CorpusFacts(["tested", "never predicted", "not in the test"], 0, "")
    )
    expected = [[2 / 3, 1, 0.8, 2], [np.nan, 0, 0, 2], [0, np.nan, np.nan, 0]]
    np.testing.assert_allclose(scores[["precision", "recall", "f1", "support"]], expected)


def test_homogeneity_agrees_with_scikit_learn(monkeypatch):
    monkeypatch.setattr(neighbours, "CELLS_PER_BLOCK", 5000)
    order = NearestNeighbors(n_neighbors=299).fit(CORPUS.vectors).kneighbors(return_distance=False)
    elsewhere = np.array([row[GROUPS[row] != group][:20] for row, group in zip(order, GROUPS, strict=True)])
    found = homogeneity(CORPUS.vectors, CORPUS.labels, GROUPS, classes=4, neighbours=20, seed=0)
    for matrix, near in zip(found, (order[:, :20], elsewhere), strict=True):
        expected = [[(CORPUS.labels[near[CORPUS.labels == a]] == b).mean() for b in range(4)] for a in range(4)]
        np.testing.assert_allclose(matrix, expected)


@given(st.lists(st.text("abc12", max_size=4), min_size=5, unique=True), st.integers(0, 9))
def test_folds_are_even_and_ignore_order(names, seed):
    folds = assign_folds(names, 5, seed)
    assert np.ptp(np.bincount(folds, minlength=5)) <= 1
    assert assign_folds(names[::-1], 5, seed)[::-1].tolist() == folds.tolist()


def prepared(documents, labels, texts=None):
    rows = [
        Example(str(n), *row)
        for n, row in enumerate(zip(documents, texts or map(str, range(len(labels))), labels, strict=True))
    ]
    dataset = Dataset(rows, sorted(set(labels)))
    table, about = prepare.prepare("data", dataset, {}, DatasetEntry(), folds=5, seed=0)
    return table, " ".join(cautions(dataset, table, about))


def test_without_documents_copies_stay_together_and_classes_spread():
    table, notes = prepared([""] * 100, "A" * 92 + "B" * 8, [f"text {n // 2}" for n in range(92)] + list("stuvwxyz"))
    assert table.groupby("text").fold.nunique().max() == 1
    assert table[table.label == 1].fold.nunique() == 5
    assert "no document column" in notes
    assert "92% of the rows are 'A'" in notes


def test_a_huge_document_and_a_lone_class_are_pointed_out():
    _, notes = prepared("a" * 80 + "bcdefghijk" * 2, "AB" * 49 + "AC")
    assert "'a' holds 80%" in notes
    assert "one document only" in notes


@pytest.mark.parametrize(
    ("documents", "labels", "message"),
    [
        ("abcde" * 6, "A" * 30, "every labelled row is 'A'"),
        ("abc" * 10, "AB" * 15, "3 documents.*--folds 3"),
        ("abcdef", "AB" * 3, "too few"),
    ],
)
def test_unusable_data_gets_a_reason(documents, labels, message):
    with pytest.raises(InputError, match=message):
        prepared(documents, labels)
