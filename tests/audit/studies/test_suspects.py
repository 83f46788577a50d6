"""Which rows become suspects, and which must not."""

import numpy as np
from sklearn.metrics import average_precision_score

from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.studies.suspects import ranking as suspects

ROWS = np.arange(600)


def judged(labels, vectors, texts=None):
    texts = texts or [f"row{row}" for row in ROWS]
    corpus = Corpus(labels, ROWS, ROWS % 5, labels.max() + 1, vectors.astype(np.float32))
    return suspects.label_evidence(corpus, texts, in_documents=False, seed=0)


def clear_classes(random):
    labels = random.integers(2, size=len(ROWS))
    return labels, 6 * np.eye(2)[labels] + random.normal(size=(len(ROWS), 2))


def test_a_class_that_cannot_be_learned_is_not_suspect():
    labels, vectors = clear_classes(np.random.default_rng(0))
    labels[::10], labels[-1] = 2, 1 - labels[-1]
    probabilities, unlearned, _ = judged(labels, vectors)
    assert unlearned.tolist() == [2]
    assert np.flatnonzero(probabilities.argmax(axis=1) != labels).tolist() == [599]


def test_copies_that_disagree_are_suspects_though_the_models_accept_them():
    random = np.random.default_rng(0)
    labels, vectors = clear_classes(random)
    texts = [" ".join("".join(word) for word in random.choice(list("abcdefg"), (20, 5))) for _ in ROWS]
    (exact, near, outvoted, same), others = np.flatnonzero(labels == 0)[:4], np.flatnonzero(labels == 1)
    texts[exact], texts[near] = texts[others[0]].upper(), f"{texts[others[1]]} indeed"
    texts[outvoted] = texts[others[2]] = texts[others[3]]
    texts[same] = texts[np.flatnonzero(labels == 0)[-1]]
    probabilities = judged(labels, vectors, texts).probabilities
    assert set(np.flatnonzero(probabilities.argmax(axis=1) != labels)) == {exact, near, outvoted, *others[:2]}
    assert np.allclose(probabilities.sum(axis=1), 1)


def test_errors_that_lean_towards_a_common_class_are_found_sooner(monkeypatch):
    random = np.random.default_rng(0)
    truth = random.choice(3, size=len(ROWS), p=[0.6, 0.2, 0.2])
    vectors = 2 * np.eye(3)[truth] + random.normal(size=(len(ROWS), 3))
    labels = np.where(random.random(len(ROWS)) < 0.3, 0, truth)

    def precision():
        return average_precision_score(labels != truth, -judged(labels, vectors).probabilities[ROWS, labels])

    adjusted = precision()
    monkeypatch.setattr(suspects, "LEANING", 0)
    assert adjusted > precision() + 0.03


def test_copies_with_other_sets_of_labels_are_both_suspects():
    sets, labels = np.array([[0, 0], [1, 0], [1, 1]], bool), np.array([1, 2, 0, 1])
    texts = ["We may end this contract.", "we may end  this contract.", "Welcome to our site.", "Fees may change."]
    corpus = Corpus(labels, np.arange(4), np.arange(4), 2, np.zeros((4, 1)), membership=sets)
    found = suspects.with_copies_by_label(np.where(sets[labels], 0.9, 0.1), corpus, texts)
    assert (found >= 0.5).tolist() == sets[[2, 1, 0, 1]].tolist()
