"""Linear scores for each class, on a scale where about +1 speaks for the class and -1 against it.

A scorer is fitted once for each inner fold. Every training row thus gets a score from a fit that did not see its
document, for the next stage to learn from. The mean of the fits scores new rows.
"""

import warnings
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy import linalg, sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from corpuscope.models.parts import blocks
from corpuscope.models.parts.blocks import OnDemand, in_blocks

INNER_FOLDS = 5
SVM_COST = 0.3
BALANCE = 0.5  # a rare class's rows weigh (other rows / its rows) to this power
RIDGE_PENALTY = 2.0  # times the total variance of the vectors, so that their scale does not matter
RIDGE_BALANCE, BALANCED_PENALTY = 0.75, 12.0  # those two for independent labels
PRIOR_COUNT = 10.0  # naive Bayes acts as if each term had been seen this often more, in no class in particular
BAYES_SCALE = 0.07  # its terms are far from independent, so their sum overstates the evidence

Features: TypeAlias = np.ndarray | sparse.csr_matrix | OnDemand


class Lesson(NamedTuple):
    """What is known of the training rows."""

    targets: np.ndarray  # (rows, classes) booleans
    documents: np.ndarray
    folds: np.ndarray

    def take(self, which: np.ndarray) -> "Lesson":
        return Lesson(*(column[which] for column in self))


def inner_folds(documents: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """A fold for each row: by document, or in consecutive stretches where the documents are too few."""
    _, numbers, sizes = np.unique(documents, return_inverse=True, return_counts=True)
    if len(sizes) < INNER_FOLDS:
        return np.arange(len(documents)) * INNER_FOLDS // len(documents)
    largest_first = np.lexsort((random.random(len(sizes)), -sizes))
    return np.argsort(largest_first)[numbers] % INNER_FOLDS


def cross_fit(learn: Callable[..., np.ndarray], features: Features, lesson: Lesson) -> tuple[np.ndarray, np.ndarray]:
    """(features + 1, classes) weights, and the (rows, classes) held-out scores."""
    total = np.zeros((features.shape[1] + 1, lesson.targets.shape[1]), np.float32)
    held_out, used = np.empty(lesson.targets.shape, np.float32), np.unique(lesson.folds)
    for fold in used:
        test, train = np.flatnonzero(lesson.folds == fold), _to_learn_from(lesson.folds, fold)
        weights = learn(features[train], lesson.take(train)).astype(np.float32)
        held_out[test] = score(features, weights, test)
        total += weights
    return total / len(used), held_out


def _to_learn_from(folds: np.ndarray, fold: int) -> np.ndarray:
    """The rows of the other folds. If they are too many, the fits take the folds in turn, and so share them out."""
    others = np.flatnonzero(folds != fold)
    if len(others) > blocks.MAX_ROWS:
        chance = np.random.default_rng(fold).random(len(others))
        return np.sort(others[np.lexsort((chance, (folds[others] - fold) % INNER_FOLDS))[: blocks.MAX_ROWS]])
    return others if len(others) else np.arange(len(folds))  # a single row has no others to learn from


def score(features: Features, weights: np.ndarray, rows: np.ndarray | None = None) -> np.ndarray:
    """The last row of `weights` is the intercept."""
    parts = in_blocks(np.arange(features.shape[0]) if rows is None else rows)
    return np.concatenate([features[part] @ weights[:-1] + weights[-1] for part in parts])


def svm(features: sparse.csr_matrix, lesson: Lesson) -> np.ndarray:
    weights = np.zeros((features.shape[1] + 1, lesson.targets.shape[1]))
    features = features.astype(np.float64)  # once, where scikit-learn would convert for every class
    for label, target in enumerate(lesson.targets.T):
        if (share := target.mean()) in (0, 1):
            weights[-1, label] = 2 * share - 1
            continue
        rarity = max(1 / share - 1, 1) ** BALANCE
        model = LinearSVC(C=SVM_COST, class_weight={True: rarity}, dual=True, tol=0.5, max_iter=30, random_state=0)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # the iteration limit is a time budget
            model.fit(features, target)
        weights[:, label] = np.append(model.coef_, model.intercept_)
    return weights


def ridge(vectors: np.ndarray, lesson: Lesson) -> np.ndarray:
    centre, signs = vectors.mean(axis=0), np.where(lesson.targets, 1, -1).astype(np.float32)
    vectors = vectors - centre
    gram = (vectors.T @ vectors).astype(np.float64)
    gram[np.diag_indices_from(gram)] += RIDGE_PENALTY * np.trace(gram) / len(vectors) or 1
    weights = linalg.solve(gram, vectors.T @ signs, assume_a="pos")
    return np.vstack([weights, signs.mean(axis=0) - centre @ weights])


def balanced_ridge(vectors: np.ndarray, lesson: Lesson) -> np.ndarray:
    """For independent labels. They may be so rare that, unweighted, the fit would mostly describe the other rows."""
    centre, variance = vectors.mean(axis=0), vectors.var(axis=0).sum() or 1
    design = np.pad(vectors - centre, ((0, 0), (0, 1)), constant_values=1)
    gram, total = (design.T @ design).astype(np.float64), design.sum(axis=0)
    gram += np.diag(np.append(np.full(len(centre), BALANCED_PENALTY * variance), 0))
    weights = np.empty((len(gram), lesson.targets.shape[1]))
    for label, target in enumerate(lesson.targets.T):
        having = design[target]
        rarity = max(len(design) / max(len(having), 1) - 1, 1) ** RIDGE_BALANCE
        weighted = gram + (rarity - 1) * (having.T @ having)
        weights[:, label] = linalg.solve(weighted, (rarity + 1) * having.sum(axis=0) - total, assume_a="pos")
    weights[-1] -= centre @ weights[:-1]
    return weights


def bayes(present: sparse.csr_matrix, lesson: Lesson, *, independent: bool) -> np.ndarray:
    """Naive Bayes. It is weak on one row, but its faint hints add up over a passage, where the SVM's do not.

    A document's uses of a term count by their square root, so that no one document decides what the term means.
    """
    numbers = np.unique(lesson.documents, return_inverse=True)[1]

    def uses(target: np.ndarray) -> np.ndarray:
        rows = np.flatnonzero(target)
        membership = sparse.csr_matrix((np.ones(len(rows)), (numbers[rows], rows)), (numbers.max() + 1, len(target)))
        by_document = membership @ present
        return np.bincount(by_document.indices, np.sqrt(by_document.data), present.shape[1])

    def log_ratios(targets: np.ndarray) -> np.ndarray:
        counts = np.column_stack([uses(target) for target in targets.T])
        prior = (counts.sum(axis=0) + 1) / (counts.sum() + counts.shape[1])
        ratios = np.log(counts / prior + PRIOR_COUNT)
        return ratios - ratios.mean(axis=1, keepdims=True)

    if independent:
        weights = np.column_stack([2 * log_ratios(np.column_stack([has, ~has]))[:, 0] for has in lesson.targets.T])
    else:
        weights = log_ratios(lesson.targets)
    return np.pad(BAYES_SCALE * weights, ((0, 1), (0, 0)))
