"""The evidence against each label that comes from outside the text, and its form for multi-label data."""

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.data.read.own_model import OwnPredictions
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.fitting import run_draw
from corpuscope.audit.framework.trial import Draw
from corpuscope.audit.label_kind import label_kind
from corpuscope.audit.stats import metrics
from corpuscope.audit.studies.suspects.ranking import LabelEvidence
from corpuscope.models.classifier import Classifier

FLOOR = 0.01  # no one source may be certain
TINY = 1e-9
LEARNED_F1 = 0.1


def held_out_by_label(corpus: Corpus, evidence: Evidence) -> LabelEvidence:
    """For multi-label data. A label that cannot be learned is never doubted."""
    truth = evidence.truth
    probabilities, predicted = np.empty(truth.shape), np.empty_like(truth)
    for fold, (train, test) in enumerate(corpus.splitter.split()):
        random = np.random.default_rng([evidence.seed, 2, fold])
        outcome = run_draw(corpus, Draw(0, train, corpus.labels[train], test), Classifier(model="context"), random)
        probabilities[test], predicted[test] = outcome.probabilities, outcome.predicted
    learned = metrics.class_f1(metrics.tally(truth, predicted, corpus.classes)) >= LEARNED_F1
    return LabelEvidence(
        np.where(learned, probabilities, truth), np.flatnonzero(~learned & truth.any(axis=0)), predicted
    )


def rank_suspects(table: pd.DataFrame, probabilities: np.ndarray, about: CorpusFacts) -> pd.DataFrame:
    """A row is as suspect as its most doubtful label, be it present or absent. The most suspect come first."""
    truth, suggested = about.truth(table.label.to_numpy()), about.kind.likeliest(probabilities)
    ranked = table[["id", "document", "text"]].assign(
        label=about.names[table.label],
        suggested=about.named(suggested),
        score=1 - about.kind.probability_of(truth, probabilities),
        suggested_probability=about.kind.probability_of(suggested, probabilities),
        row=np.arange(len(table)),
    )
    ranked = ranked.sort_values("score", ascending=False, kind="stable", ignore_index=True)
    return ranked.assign(rank=ranked.index + 1)[["rank", *ranked]]


def with_own_model(probabilities: np.ndarray, own: OwnPredictions, truth: np.ndarray) -> np.ndarray:
    """Pool the user's model with ours, by the two weights that fit the labels best. A weak one counts for little."""
    kind, known, pooled = label_kind(truth.ndim == 2), own.known, probabilities.copy()
    chosen = metrics.marks(own.predicted, probabilities.shape[1])
    theirs = np.where(np.isnan(own.probabilities), chosen, own.probabilities).clip(FLOOR / 10, 1 - FLOOR / 10)
    logs = np.stack([np.log(kind.decisions(source[known]) + TINY) for source in (probabilities, theirs)], axis=-1)
    answers = truth[known].ravel().astype(int)

    def loss(weights: np.ndarray) -> float:
        return -log_softmax(logs @ weights, axis=1)[np.arange(len(answers)), answers].mean()

    # Our weight has a floor, in case their predictions were not held out and only repeat the labels.
    weights = minimize(loss, [0.7, 0.3], bounds=[(0.4, 1.5), (0, 1)]).x
    pooled[known] = kind.by_class(softmax(logs @ weights, axis=1), probabilities.shape[1])
    return pooled


def with_votes(probabilities: np.ndarray, rows: pd.DataFrame, votes: pd.DataFrame, about: CorpusFacts) -> np.ndarray:
    """Each vote raises the odds of its label by as much as annotators agree.

    One vote for the present label does not count, since that is the claim under test.
    """
    place = votes.order.map(pd.Series(np.arange(len(rows)), rows.order))
    votes, place = votes[place.notna()], place.dropna().to_numpy(int)
    voters, chosen = np.bincount(place, minlength=len(rows))[:, None], np.zeros(probabilities.shape)
    several = voters[:, 0] > 1
    if not several.any():
        return probabilities
    np.add.at(chosen, place, np.array([[name in labels for name in about.classes] for labels in votes.labels]))
    present = metrics.marks(about.truth(rows.original.to_numpy()), len(about.classes))
    others = np.where(several[:, None], np.maximum(chosen - present, 0), 0)
    # How often a second annotator repeats a label, against how often they choose one given other.
    repeated = ((chosen * (chosen - 1)).sum() + 1) / ((chosen * (voters - 1)).sum() + 2)
    others = about.kind.decisions(others, np.maximum(voters - 1, 0))
    weight = max(0.0, np.log(repeated / (1 - repeated) * (others.shape[1] - 1))) / 2
    logs = np.log(about.kind.decisions(probabilities) + TINY) + weight * others
    return np.where(several[:, None], about.kind.by_class(softmax(logs, axis=1), len(about.classes)), probabilities)
