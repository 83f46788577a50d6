"""A vote that weighs each annotator by how reliable they are for each class (Dawid and Skene, 1979)."""

from collections.abc import Sequence

import numpy as np

from corpuscope.audit.data.read.model import Vote
from corpuscope.core.spelling import in_order

ROUNDS = 50
# Each annotator starts as an average one who has cast this many votes on each class, so that a few lucky votes do
# not make an expert.
PRIOR_VOTES = 3.0
TIE = 1e-6


def posterior(texts: np.ndarray, annotators: np.ndarray, votes: np.ndarray, classes: int) -> np.ndarray:
    """For each vote, the probability that it is right. The three arrays hold numbers from 0, one for each vote.

    Only a class that somebody chose for a text can be its true one. So the work grows with the votes, and not with the
    annotators times the classes.
    """
    options, option_of = np.unique(texts * classes + votes, return_inverse=True)
    (text_of, class_of), cast = np.divmod(options, classes), np.bincount(texts)
    first, number = np.searchsorted(text_of, texts), np.bincount(text_of)[texts]
    # A pair is a vote with an option of its text.
    vote = np.repeat(np.arange(len(votes)), number)
    option = first[vote] + np.arange(len(vote)) - (number.cumsum() - number)[vote]
    true, said, telling = (
        class_of[option],
        votes[vote],
        cast[texts[vote]] > 1,
    )  # a lone vote says nothing of who is right
    own, own_total, common = (
        np.unique(key, return_inverse=True)[1]
        for key in (
            (annotators[vote] * classes + true) * classes + said,
            annotators[vote] * classes + true,
            true * classes + said,
        )
    )
    truth = np.bincount(option_of) / cast[text_of]
    for _ in range(ROUNDS):
        weights = truth[option] * telling
        counts, totals, everyones, all_totals = (
            np.bincount(key, weights)[key] for key in (own, own_total, common, true)
        )
        average = (everyones + (true == said) + 0.1 / classes) / (all_totals + 1.1)
        logs = np.bincount(option, np.log((counts + PRIOR_VOTES * average) / (totals + PRIOR_VOTES)))
        logs += np.log(np.bincount(class_of, truth)[class_of] / len(cast) + 1e-12)
        truth = np.exp(logs - _highest(logs, text_of))
        truth /= np.bincount(text_of, truth)[text_of]
    return truth[option_of]


def _highest(values: np.ndarray, texts: np.ndarray) -> np.ndarray:
    """That of each value's text. `texts` ascend from 0 without gaps."""
    return np.maximum.reduceat(values, np.flatnonzero(np.diff(texts, prepend=-1)))[texts]


def weighted_winners(ballots: Sequence[Sequence[Vote]], *, multi_label: bool) -> list[tuple[str, ...] | None]:
    voted = [votes for votes in ballots if votes]
    texts = np.repeat(np.arange(len(voted)), [len(votes) for votes in voted])
    annotators = np.unique([vote.annotator for votes in voted for vote in votes], return_inverse=True)[1]
    chosen = [vote.labels for votes in voted for vote in votes]
    found: list[tuple[str, ...] | None]
    if multi_label:
        names, firsts = (
            np.array(in_order({label for labels in chosen for label in labels})),
            np.unique(texts, return_index=True)[1],
        )
        marks = (np.array([name in labels for labels in chosen], int) for name in names)
        odds = np.stack([abs(1 - marked - posterior(texts, annotators, marked, 2))[firsts] for marked in marks], axis=1)
        found = [None if (abs(row - 0.5) < TIE).any() else tuple(names[row > 0.5].tolist()) for row in odds]
    else:
        number = {labels: index for index, labels in enumerate(sorted(set(chosen)))}
        odds, leaders = (
            posterior(texts, annotators, np.array([number[c] for c in chosen]), len(number)),
            [set[tuple[str, ...]]() for _ in voted],
        )
        for vote in np.flatnonzero(odds > _highest(odds, texts) - TIE):
            leaders[texts[vote]].add(chosen[vote])
        found = [min(own) if len(own) == 1 else None for own in leaders]
    decided = iter(found)
    return [next(decided) if votes else None for votes in ballots]
