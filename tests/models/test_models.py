"""The classifiers, on invented documents whose rules are known."""

import itertools
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import f1_score, log_loss

from corpuscope import models
from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.framework.fitting import run_trial
from corpuscope.audit.framework.trial import Draw, Trial
from corpuscope.models import context
from corpuscope.models.base import Rows, Training
from corpuscope.models.classifier import Classifier
from corpuscope.models.parts import blocks, chain, features, scorers, stacking, surroundings
from corpuscope.models.parts.thresholds import choose_thresholds
from corpuscope.plan.config import Config

CONFIG = Config(network={"hidden_units": 32, "max_epochs": 40})
CLASSES, LENGTH = 3, 24
TRIAL = Trial("size", "all", fold=0)
every_model = pytest.mark.parametrize("name", models.MODELS)


def invented(targets, *, in_words=0.5, in_vectors=1.0, seed=0):
    """Rows in which a label shows, that often, by a word of its own, and that strongly in the vector."""
    random, rows = np.random.default_rng(seed), np.arange(len(targets))
    texts = [
        " ".join([*random.choice(list("abcdefgh"), 4), *(f"cue{'xyz'[label]}" for label in np.flatnonzero(shown))])
        for shown in targets & (random.random(targets.shape) < in_words)
    ]
    vectors = (in_vectors * targets + random.normal(size=targets.shape)).astype(np.float32)
    return Rows(texts, vectors, rows // LENGTH, rows % LENGTH)


def labels_in_runs(documents=30, seed=0):
    return np.repeat(np.random.default_rng(seed).integers(CLASSES, size=documents * LENGTH // 8), 8)


def one_hot(labels):
    return np.eye(CLASSES, dtype=bool)[labels]


def fitted(name, rows, labels, train, classes=CLASSES):
    training = Training(train, labels[train], classes, train[:0])
    return Classifier.of(name, CONFIG).fit(rows, training, np.random.default_rng(0))


def held_out(name, rows, labels):
    """The fit to the first two thirds, its probabilities for the rest, and their labels."""
    train, test = np.split(np.arange(len(labels)), [len(labels) * 2 // 3])
    fit = fitted(name, rows, labels, train)
    return fit, Classifier.of(name, CONFIG).predict(fit.parameters, rows, test), labels[test]


def accuracy(name, rows, labels):
    _, probabilities, truth = held_out(name, rows, labels)
    return (probabilities.argmax(axis=1) == truth).mean()


def test_each_model_gains_from_what_it_adds():
    labels = labels_in_runs(60)
    rows = invented(one_hot(labels), in_words=0.3, in_vectors=1.2)
    words, combined, in_context = (accuracy(name, rows, labels) for name in ("words", "combined", "context"))
    assert words == pytest.approx(0.3 + 0.7 / 3, abs=0.07)  # the cue, or else a guess
    assert words + 0.15 < combined < in_context - 0.08


@pytest.mark.parametrize("name", ["words", "combined", "context"])
def test_probabilities_are_as_sure_as_they_are_right(name):
    labels = labels_in_runs(90)
    _, probabilities, truth = held_out(name, invented(one_hot(labels), in_words=0.3), labels)
    assert probabilities.max(axis=1).mean() == pytest.approx((probabilities.argmax(axis=1) == truth).mean(), abs=0.05)


@pytest.mark.parametrize(("name", "by_document"), [("network", True), ("context", True), ("context", False)])
def test_shuffling_the_test_labels_changes_nothing(name, by_document):
    labels = labels_in_runs()
    rows = invented(one_hot(labels))
    folds = (rows.documents if by_document else np.arange(len(labels))) % 3
    corpus = Corpus(labels, rows.documents, folds, CLASSES, rows.vectors, rows.texts, rows.positions)

    def draw(corpus, trial, seed):
        train, test = corpus.splitter.nth(trial.fold)
        return Draw(train=train, train_labels=corpus.labels[train], test=test, x=0)

    def after_shuffling(which):
        shuffled = labels.copy()
        shuffled[which] = np.random.default_rng(0).permutation(labels[which])
        return run_trial(replace(corpus, labels=shuffled), TRIAL, draw, Classifier.of(name, CONFIG), 0).probabilities

    original = after_shuffling(folds < 0)
    np.testing.assert_array_equal(after_shuffling(folds == 0), original)
    assert np.abs(after_shuffling(folds != 0) - original).max() > 0.1


@pytest.mark.parametrize("name", ["network", "context"])  # which holds the other two
def test_test_rows_do_not_inform_the_fit(name):
    labels = labels_in_runs()
    rows, other = (invented(one_hot(labels), seed=seed) for seed in (0, 1))
    test = np.arange(len(labels)) % 3 == 0
    texts = np.where(test, "words never seen before", rows.texts).tolist()
    changed = replace(rows, texts=texts, vectors=np.where(test[:, None], other.vectors, rows.vectors))
    first, second = (fitted(name, version, labels, np.flatnonzero(~test)).parameters for version in (rows, changed))
    np.testing.assert_equal(first, second)


@every_model
def test_a_stored_model_labels_other_rows(name, tmp_path):
    labels = labels_in_runs()
    rows = invented(one_hot(labels))
    fit, expected, _ = held_out(name, rows, labels)
    np.savez(tmp_path / "model.npz", **fit.parameters)
    stored = dict(np.load(tmp_path / "model.npz", allow_pickle=False))
    assert all(values.dtype.kind in "if" for values in stored.values())
    alone = Rows(rows.texts[-LENGTH:], rows.vectors[-LENGTH:], np.zeros(LENGTH, int), np.arange(LENGTH))
    which = np.array([5, 0, 23])
    found = Classifier.of(name, CONFIG).predict(stored, alone, which)
    np.testing.assert_allclose(found, expected[-LENGTH:][which], atol=1e-5)
    assert Classifier.of(name, CONFIG).predict(stored, alone, which[:0]).shape == (0, CLASSES)


@pytest.mark.parametrize("reason", ["no documents", "copies without documents", "shuffled", "one label a document"])
def test_without_a_meaningful_order_context_is_combined_and_says_why(reason):
    labels = labels_in_runs()
    if reason == "shuffled":
        labels = np.random.default_rng(0).permuted(labels.reshape(-1, LENGTH), axis=1).ravel()
    elif reason == "one label a document":
        labels = np.repeat(labels[::LENGTH], LENGTH)
    rows, note = invented(one_hot(labels)), context.NO_ORDER
    if "documents" in reason:
        groups = np.arange(len(labels)) // (2 if "copies" in reason else 1)
        rows, note = replace(rows, documents=groups, positions=0 * groups), context.NO_DOCUMENTS
    fit, probabilities, _ = held_out("context", rows, labels)
    assert fit.note == note
    np.testing.assert_array_equal(probabilities, held_out("combined", rows, labels)[1])


def test_a_model_of_context_labels_rows_that_have_no_documents():
    labels = labels_in_runs(60)
    rows = invented(one_hot(labels), in_vectors=2)
    train, test = np.split(np.arange(len(labels)), 2)
    loose = replace(rows, documents=np.arange(len(labels)) // 2, positions=0 * labels)
    fits = {name: fitted(name, rows, labels, train) for name in ("context", "combined")}
    assert fits["context"].note == ""
    np.testing.assert_array_equal(
        *(Classifier.of(name, CONFIG).predict(fit.parameters, loose, test) for name, fit in fits.items())
    )


@every_model
@pytest.mark.parametrize("multi_label", [False, True])
@pytest.mark.parametrize("train", [[0], range(8), range(16)], ids=str)
def test_tiny_training_sets(name, multi_label, train):
    labels, train = np.tile(np.repeat([0, 1, 2], 8), 2), np.array(train)
    rows = invented(one_hot(labels), in_words=1, in_vectors=6)
    fit = fitted(name, rows, one_hot(labels) if multi_label else labels, train)
    probabilities = Classifier.of(name, CONFIG).predict(fit.parameters, rows, np.arange(len(labels)))
    assert probabilities.shape == (len(labels), CLASSES)
    assert ((probabilities >= 0) & (probabilities <= 1)).all()
    assert multi_label or np.allclose(probabilities.sum(axis=1), 1)
    if name != "network":  # which makes one step an epoch here, and learns next to nothing
        chosen = probabilities >= fit.parameters["thresholds"] if multi_label else one_hot(probabilities.argmax(axis=1))
        learned = np.isin(np.arange(CLASSES), labels[train])
        assert not chosen[:, ~learned].any()
        assert len(train) < 8 or chosen[one_hot(labels) & learned].mean() > 0.9


@pytest.mark.parametrize("texts", [[""], ["?"], ["一二三", "\ud800"], ["cuex " * 20_000, "cuey"]], ids=range(4))
def test_odd_texts_and_constant_vectors(texts):
    labels = labels_in_runs(10)
    rows = invented(one_hot(labels))
    rows = replace(rows, texts=(texts + texts[-1:] * len(labels))[: len(labels)], vectors=0 * rows.vectors)
    assert np.allclose(held_out("context", rows, labels)[1].sum(axis=1), 1)


def test_the_scale_of_the_vectors_does_not_matter():
    labels = labels_in_runs()
    rows = invented(one_hot(labels))
    scaled = replace(rows, vectors=rows.vectors * 1000 + 50)
    np.testing.assert_allclose(*(held_out("combined", version, labels)[1] for version in (rows, scaled)), atol=2e-3)


def test_the_number_of_terms_is_bounded(monkeypatch):
    monkeypatch.setattr(features, "MAX_WEIGHTS", 10 * CLASSES)
    rows = invented(one_hot(labels_in_runs()))
    assert features.learn_features(rows.texts, rows.documents, CLASSES)[1].shape[1] == 2 * 10


def test_many_rows_are_shared_out_among_the_inner_fits(monkeypatch):
    monkeypatch.setattr(blocks, "MAX_ROWS", 25)
    rows, seen = np.arange(100), []

    def learn(features, lesson):
        seen.append(features[:, 0])
        return np.array([[1.0], [0]])

    _, scores = scorers.cross_fit(learn, rows[:, None], scorers.Lesson(rows[:, None] > 9, rows, rows % 5))
    assert scores[:, 0].tolist() == rows.tolist()
    assert [(len(used), fold in used % 5) for fold, used in enumerate(seen)] == [(25, False)] * 5
    assert set(np.concatenate(seen)) == set(rows)


def test_working_in_blocks_costs_little_accuracy(monkeypatch):
    labels = labels_in_runs(90)
    rows = invented(one_hot(labels), in_words=0.3)
    fit, whole, truth = held_out("context", rows, labels)
    monkeypatch.setattr(blocks, "MAX_ROWS", 300)
    test = np.arange(len(labels))[-len(truth) :]
    np.testing.assert_allclose(context.predict(fit.parameters, rows, test), whole, atol=1e-5)
    assert accuracy("context", rows, labels) == pytest.approx((whole.argmax(axis=1) == truth).mean(), abs=0.03)


@every_model
def test_several_labels_a_row(name):
    targets = np.repeat(np.random.default_rng(0).random((360, CLASSES)) < [0.5, 0.3, 0.08], 4, axis=0)
    fit, probabilities, truth = held_out(name, invented(targets, in_words=0.85, in_vectors=4), targets)
    assert fit.parameters["thresholds"].shape == (CLASSES,)
    assert (f1_score(truth, probabilities >= fit.parameters["thresholds"], average=None) > 0.8).all()
    totals, counts = probabilities.sum(axis=1), truth.sum(axis=1)
    assert totals[counts == 0].mean() < 0.5 and totals[counts == 2].mean() > 1.5


def test_context_helps_with_several_labels_too():
    targets = np.repeat(np.random.default_rng(0).random((180, CLASSES)) < 0.3, 8, axis=0)
    rows = invented(targets, in_words=0.3)
    combined, in_context = (held_out(name, rows, targets)[1:] for name in ("combined", "context"))
    assert log_loss(in_context[1].ravel(), in_context[0].ravel()) < 0.8 * log_loss(
        combined[1].ravel(), combined[0].ravel()
    )


def test_thresholds_are_near_the_best_for_f1():
    random = np.random.default_rng(0)
    probabilities = random.beta([0.2, 1], [3, 1], (20_000, 2))
    truth = random.random(probabilities.shape) < probabilities
    best = np.max([f1_score(truth, probabilities >= cut, average=None) for cut in np.arange(0.1, 0.6, 0.05)], axis=0)
    found = f1_score(truth, probabilities >= choose_thresholds(probabilities, truth), average=None)
    assert found == pytest.approx(best, abs=0.01)


def test_ridge_is_scikit_learns():
    labels = labels_in_runs()
    vectors, targets = invented(one_hot(labels)).vectors, one_hot(labels)
    expected = Ridge(scorers.RIDGE_PENALTY * vectors.var(axis=0).sum()).fit(vectors, 2 * targets - 1).predict(vectors)
    weights = scorers.ridge(vectors, scorers.Lesson(targets, labels, labels))
    np.testing.assert_allclose(scorers.score(vectors, weights), expected, atol=1e-4)


def test_balanced_ridge_is_scikit_learns_with_weighted_rows():
    targets = one_hot(labels_in_runs())
    vectors, first = invented(targets).vectors, targets[:, 0]
    weight = np.where(first, (1 / first.mean() - 1) ** scorers.RIDGE_BALANCE, 1)
    expected = Ridge(scorers.BALANCED_PENALTY * vectors.var(axis=0).sum()).fit(vectors, 2 * first - 1, weight)
    weights = scorers.balanced_ridge(vectors, scorers.Lesson(targets, first, first))
    np.testing.assert_allclose(scorers.score(vectors, weights)[:, 0], expected.predict(vectors), atol=1e-4)


def test_stacking_without_penalties_is_logistic_regression(monkeypatch):
    for name in ("OWN_PENALTY", "SHARED_PENALTY", "BIAS_PENALTY"):
        monkeypatch.setattr(stacking, name, 1e-6)
    labels = labels_in_runs()
    vectors, rows = invented(one_hot(labels)).vectors, np.arange(len(labels))
    scores = list(vectors.T[:, :, None])
    parameters = stacking.fit_last(scores, Training(rows, labels, CLASSES, rows[:0]), [1.0])
    expected = LogisticRegression(C=1e6, tol=1e-8).fit(vectors, labels).predict_proba(vectors)
    np.testing.assert_allclose(stacking.predict(parameters, scores), expected, atol=3e-3)


def test_the_chain_agrees_with_a_sum_over_all_paths():
    random, documents = np.random.default_rng(0), np.array([0, 0, 1, 1, 1, 1, 2])
    likelihood, prior, steps = random.random((7, 3)), random.dirichlet([1] * 3), random.dirichlet([1] * 3, 3)
    expected = np.zeros((4, 3))
    for path in itertools.product(range(3), repeat=4):
        expected[range(4), path] += (
            prior[path[0]] * steps[path[:-1], path[1:]].prod() * likelihood[range(2, 6), path].prod()
        )
    forward, backward = chain.messages(likelihood[:, None], documents, prior[None], steps[None], independent=False)
    found = (prior * likelihood * np.exp(forward + backward))[2:6]
    np.testing.assert_allclose(found / found.sum(axis=1, keepdims=True), expected / expected.sum(axis=1, keepdims=True))


def test_surroundings_stop_at_the_ends_of_a_document():
    values, documents = np.array([[100.0], [1], [2], [4], [100]]), np.array([0, 1, 1, 1, 2])
    assert surroundings.passage_mean(values, documents).ravel() == pytest.approx([0, 0.52, 0.5, 0.28, 0])
    assert surroundings.document_mean(values, documents)[1:4].ravel() == pytest.approx([7 / 8] * 3)
    adjacent = np.hstack([shift @ values for shift in surroundings.shifts(documents)])
    assert adjacent.tolist() == [[0, 0], [0, 2], [1, 4], [2, 0], [0, 0]]
