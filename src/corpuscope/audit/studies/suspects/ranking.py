"""Out-of-fold evidence about each row's label: from its text, from the labels around it, and from its copies."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.optimize import minimize
from scipy.sparse.csgraph import connected_components
from scipy.special import log_softmax, softmax
from sklearn.naive_bayes import ComplementNB

from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.data.splits.leakage import find_leaks
from corpuscope.audit.data.splits.splitter import Splitter
from corpuscope.audit.stats import metrics
from corpuscope.audit.stats.linear import probabilities
from corpuscope.audit.stats.neighbours import distance_blocks, label_shares, smallest
from corpuscope.models import combined
from corpuscope.models.base import Training
from corpuscope.models.parts import stacking

NEIGHBOURS = 60
MAX_NEIGHBOUR_ROWS = 10_000  # a sample beyond this, so that the cost grows linearly
MAX_STACKING_CELLS = 1_000_000
CONTEXT = ((1,), (2, 3), (4, 5, 6, 7, 8))  # distances within a document whose labels share one weight
FLOOR = 0.01  # no model may be certain that a class is impossible
# Annotators in doubt fall back on the common labels, and the models learn that from them. So each probability is
# divided by its class's share, to this power.
LEANING = 0.35
LEARNED = 0.1  # the least `_skill` of a class that counts as learned
UNLEARNED_TRUST = 0.9  # in a label that the models cannot judge; not 1, so that votes can still outweigh it
COPY_TRUST = 0.55  # in the other label of a copy; over a half, so that it becomes the suggestion


class LabelEvidence(NamedTuple):
    probabilities: np.ndarray  # (rows, classes)
    unlearned: np.ndarray  # the classes whose rows the models cannot judge
    predicted: np.ndarray  # without a look at any label of the row's document


def label_evidence(corpus: Corpus, texts: Sequence[str], *, in_documents: bool, seed: int) -> LabelEvidence:
    """No model that judges a row's text was fitted to that row's label."""
    random, labels = np.random.default_rng(seed), corpus.labels
    by_text = _from_text(replace(corpus, texts=texts), random)
    evidence = [np.log(by_text + FLOOR)]
    if in_documents:
        evidence += [_labels_around(corpus, distances) for distances in CONTEXT]
    features = np.stack(evidence, axis=-1)
    logits = np.empty(features.shape[:2])
    for train, test in corpus.splitter.split():
        train = random.permutation(train)[: MAX_STACKING_CELLS // corpus.classes]
        logits[test] = features[test] @ _weights(features[train], labels[train])
    sizes, unlearned = np.bincount(labels, minlength=corpus.classes), _skill(logits, labels) < LEARNED
    predicted = (by_text / np.where(sizes, sizes, np.inf) ** LEANING).argmax(axis=1)
    found = softmax(logits - LEANING * np.log(np.where(unlearned | (sizes == 0), sizes.max(), sizes)), axis=1)
    found = _moved(found, np.where(unlearned[labels], labels, -1), UNLEARNED_TRUST)
    rivals = np.where(found.argmax(axis=1) == labels, _rival_labels(texts, labels, corpus.classes), -1)
    return LabelEvidence(_moved(found, rivals, COPY_TRUST), np.flatnonzero(unlearned), predicted)


def with_copies_by_label(probabilities: np.ndarray, corpus: Corpus, texts: Sequence[str]) -> np.ndarray:
    """For multi-label data, the rule that a copy with another set of labels makes a row a suspect."""
    undoubted = ((probabilities >= 0.5) == corpus.for_models(corpus.labels)).all(axis=1)
    rivals = _rival_labels(texts, corpus.labels, corpus.distinct_labels)
    moved = (1 - COPY_TRUST) * probabilities + COPY_TRUST * corpus.for_models(rivals)
    return np.where((undoubted & (rivals >= 0))[:, None], moved, probabilities)


def _from_text(corpus: Corpus, random: np.random.Generator) -> np.ndarray:
    """The mean of `combined`, which counts twice, and of two models that are too crude to learn the annotators'
    habits: naive Bayes, and the labels of similar texts."""
    labels, classes, rows = corpus.labels, corpus.classes, np.arange(len(corpus.labels))
    _, scores, terms, lesson = combined.learn(corpus.rows.take(rows), Training(rows, labels, classes, rows[:0]), random)
    total = np.zeros((len(rows), classes))
    for train, test in Splitter(lesson.folds).split():
        training = Training(train, labels[train], classes, train[:0])
        stack = stacking.fit_last([kind[train] for kind in scores], training, combined.EXPECTED)
        total[test] += 2 * stacking.predict(stack, [kind[test] for kind in scores])
        if terms.shape[1]:
            total[test] += probabilities(ComplementNB(alpha=0.3), terms[train], labels[train], terms[test], classes)
        known = np.sort(random.permutation(train)[:MAX_NEIGHBOUR_ROWS])
        neighbours = min(NEIGHBOURS, max(1, len(known) // (2 * classes)))
        for part, block in distance_blocks(corpus.vectors[test], corpus.vectors[known]):
            total[test[part]] += label_shares(smallest(block, neighbours), labels[known], classes)
    return total / total.sum(axis=1, keepdims=True)


def _skill(logits: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """For a class of n rows, how many of the n likeliest rows have it: 0 by chance, 1 for all, NaN without rows.

    Unlike F1, it does not hang on whether a rare class just wins or just loses against a common one.
    """
    sizes, likeliest = (
        np.bincount(labels, minlength=logits.shape[1]),
        np.argsort(-log_softmax(logits, axis=1), axis=0, kind="stable"),
    )
    hits = np.array([(labels[likeliest[:size, label]] == label).sum() for label, size in enumerate(sizes)])
    by_chance = sizes**2 / len(labels)
    return metrics.ratio(hits - by_chance, sizes - by_chance)


def _rival_labels(texts: Sequence[str], labels: np.ndarray, classes: int) -> np.ndarray:
    """For each row, another label that its exact and near copies carry at least as often as its own, or -1."""
    pairs = find_leaks(pd.DataFrame({"text": texts, "label": labels, "fold": labels}))  # copies across labels
    graph = sparse.coo_matrix((np.ones(len(pairs)), (pairs.row, pairs.other)), (len(labels),) * 2)
    count, family = connected_components(graph, directed=False)
    votes = np.bincount(family * classes + labels, minlength=count * classes).reshape(count, classes)[family]
    rival = (votes - 0.5 * np.eye(classes)[labels]).argmax(axis=1)
    return np.where(rival == labels, -1, rival)


def _moved(shares: np.ndarray, towards: np.ndarray, trust: float) -> np.ndarray:
    """Give this part of each row's probability to one class, except where that is -1."""
    return np.where(towards[:, None] < 0, shares, (1 - trust) * shares + trust * np.eye(shares.shape[1])[towards])


def _labels_around(corpus: Corpus, distances: tuple[int, ...]) -> np.ndarray:
    """(rows, classes) counts of the labels at these distances before and after a row, in its document."""
    counts = np.zeros((len(corpus.labels), corpus.classes))
    for distance in distances:
        earlier = np.flatnonzero(corpus.groups[distance:] == corpus.groups[:-distance])
        counts[earlier, corpus.labels[earlier + distance]] += 1
        counts[earlier + distance, corpus.labels[earlier]] += 1
    return counts


def _weights(features: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Maximum-likelihood weights for the kinds of evidence. Where order means nothing, its weight is near 0."""
    rows = np.arange(len(labels))

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logs = log_softmax(features @ weights, axis=1)
        error = np.exp(logs)
        error[rows, labels] -= 1
        return weights @ weights / 2 - logs[rows, labels].sum(), weights + np.einsum("rc,rcf->f", error, features)

    bounds = [(0.1, None)] + [(0, None)] * (features.shape[2] - 1)
    return minimize(loss, np.ones(features.shape[2]), jac=True, bounds=bounds).x
