"""The evidence against each label that comes from outside the text, and its form for multi-label data."""

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.data.read.own_model import OwnPredictions
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.fitting import probability_of, run_draw
from corpuscope.audit.framework.trial import Draw
from corpuscope.audit.stats import metrics
from corpuscope.audit.studies.suspects.ranking import LabelEvidence
from corpuscope.models import context

FLOOR = 0.01  # no one source may be certain
LEARNED_F1 = 0.1


def held_out_by_label(corpus: Corpus, evidence: Evidence) -> LabelEvidence:
    """For multi-label data. A label that cannot be learned is never doubted."""
    truth = evidence.truth
    probabilities, predicted = np.empty(truth.shape), np.empty_like(truth)
    for fold, (train, test) in enumerate(corpus.splitter.split()):
        random = np.random.default_rng([evidence.config.seed, 2, fold])
        outcome = run_draw(corpus, Draw(0, train, corpus.labels[train], test), context, evidence.config, random)
        probabilities[test], predicted[test] = outcome.probabilities, outcome.predicted
    learned = metrics.class_f1(metrics.tally(truth, predicted, corpus.classes)) >= LEARNED_F1
    return LabelEvidence(
        np.where(learned, probabilities, truth), np.flatnonzero(~learned & truth.any(axis=0)), predicted
    )


def rank_by_label(table: pd.DataFrame, probabilities: np.ndarray, about: CorpusFacts) -> pd.DataFrame:
    """A row is as suspect as its most doubtful label, be it present or absent."""
    truth, suggested = about.truth(table.label.to_numpy()), probabilities >= 0.5
    ranked = table[["id", "document", "text"]].assign(
        label=about.names[table.label],
        suggested=about.named(suggested),
        score=1 - probability_of(truth, probabilities),
        suggested_probability=probability_of(suggested, probabilities),
        row=np.arange(len(table)),
    )
    ranked = ranked.sort_values("score", ascending=False, kind="stable", ignore_index=True)
    return ranked.assign(rank=ranked.index + 1)[["rank", *ranked]]


def _logs(probabilities: np.ndarray, *, multi_label: bool) -> np.ndarray:
    """(decisions, options). Each label of a multi-label row is a decision between no and yes."""
    options = np.column_stack([1 - probabilities.ravel(), probabilities.ravel()]) if multi_label else probabilities
    return np.log(options + 1e-9)


def _probabilities(logs: np.ndarray, like: np.ndarray, *, multi_label: bool) -> np.ndarray:
    return softmax(logs, axis=1)[:, 1].reshape(like.shape) if multi_label else softmax(logs, axis=1)


def with_own_model(probabilities: np.ndarray, own: OwnPredictions, truth: np.ndarray) -> np.ndarray:
    """Pool the user's model with ours, by the two weights that fit the labels best. A weak one counts for little."""
    multi_label, known, pooled = truth.ndim == 2, own.known, probabilities.copy()
    chosen = own.predicted if multi_label else own.predicted[:, None] == np.arange(probabilities.shape[1])
    theirs = np.where(np.isnan(own.probabilities), chosen, own.probabilities).clip(FLOOR / 10, 1 - FLOOR / 10)
    logs = np.stack([_logs(source[known], multi_label=multi_label) for source in (probabilities, theirs)], axis=-1)
    answers = truth[known].ravel().astype(int)

    def loss(weights: np.ndarray) -> float:
        return -log_softmax(logs @ weights, axis=1)[np.arange(len(answers)), answers].mean()

    # Our weight has a floor, in case their predictions were not held out and only repeat the labels.
    weights = minimize(loss, [0.7, 0.3], bounds=[(0.4, 1.5), (0, 1)]).x
    pooled[known] = _probabilities(logs @ weights, probabilities[known], multi_label=multi_label)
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
    truth, multi_label = about.truth(rows.original.to_numpy()), about.multi_label
    present = truth if multi_label else truth[:, None] == np.arange(len(about.classes))
    others = np.where(several[:, None], np.maximum(chosen - present, 0), 0)
    # How often a second annotator repeats a label, against how often they choose one given other.
    repeated = ((chosen * (chosen - 1)).sum() + 1) / ((chosen * (voters - 1)).sum() + 2)
    weight = max(0.0, np.log(repeated / (1 - repeated) * (1 if multi_label else len(about.classes) - 1))) / 2
    if multi_label:
        others = np.column_stack([(np.maximum(voters - 1, 0) - others).ravel(), others.ravel()])
    logs = _logs(probabilities, multi_label=multi_label) + weight * others
    return np.where(several[:, None], _probabilities(logs, probabilities, multi_label=multi_label), probabilities)
