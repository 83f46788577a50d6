"""A vote that weighs each annotator by how reliable they are for each class (Dawid and Skene, 1979)."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from corpuscope.audit.data.read.model import Vote
from corpuscope.core.spelling import in_order

ROUNDS = 50
# Each annotator starts as an average one who has cast this many votes on each class, so that a few lucky votes do
# not make an expert.
PRIOR_VOTES = 3.0
TIE = 1e-6


def posterior(texts: np.ndarray, annotators: np.ndarray, votes: np.ndarray, classes: int) -> np.ndarray:
    """(texts, classes) probabilities. The three arrays hold numbers from 0, with one entry for each vote."""
    ones = np.ones(len(votes))
    cells, cell = np.unique(annotators * classes + votes, return_inverse=True)  # an annotator's use of a class
    cast, owners, voted = sparse.csr_matrix((ones, (texts, cell))), cells // classes, cells % classes
    shares = sparse.csr_matrix((ones, (texts, votes)), (cast.shape[0], classes)).toarray()
    several = shares.sum(axis=1) > 1  # a lone vote says nothing of who is right
    shares = truth = shares / shares.sum(axis=1, keepdims=True)
    for _ in range(ROUNDS):
        counts = cast[several].T @ truth[several]  # (cells, true class)
        average, totals = np.eye(classes) + 0.1 / classes, np.zeros((owners.max() + 1, classes))
        np.add.at(average, voted, counts)
        np.add.at(totals, owners, counts)
        confusion = (counts + PRIOR_VOTES * (average / average.sum(axis=0))[voted]) / (totals[owners] + PRIOR_VOTES)
        logs = cast @ np.log(confusion) + np.log(truth.mean(axis=0) + 1e-12)
        truth = np.exp(logs - logs.max(axis=1, keepdims=True))
        truth /= truth.sum(axis=1, keepdims=True)
    truth = np.where(shares > 0, truth + 1e-300, 0)  # a class that nobody chose cannot win
    return truth / truth.sum(axis=1, keepdims=True)


def weighted_winners(ballots: Sequence[Sequence[Vote]], *, multi_label: bool) -> list[tuple[str, ...] | None]:
    voted = [votes for votes in ballots if votes]
    texts = np.repeat(np.arange(len(voted)), [len(votes) for votes in voted])
    annotators = np.unique([vote.annotator for votes in voted for vote in votes], return_inverse=True)[1]
    chosen = [vote.labels for votes in voted for vote in votes]
    found: list[tuple[str, ...] | None]
    if multi_label:
        names = np.array(in_order({label for labels in chosen for label in labels}))
        marks = (np.array([name in labels for labels in chosen], int) for name in names)
        odds = np.stack([posterior(texts, annotators, marked, 2)[:, 1] for marked in marks], axis=1)
        found = [None if (abs(row - 0.5) < TIE).any() else tuple(names[row > 0.5].tolist()) for row in odds]
    else:
        number = {labels: index for index, labels in enumerate(sorted(set(chosen)))}
        odds, sets = posterior(texts, annotators, np.array([number[c] for c in chosen]), len(number)), list(number)
        found = [None if (row > row.max() - TIE).sum() > 1 else sets[row.argmax()] for row in odds]
    decided = iter(found)
    return [next(decided) if votes else None for votes in ballots]
