"""Suggested codes, and how far to trust them. A suggestion is never anyone's decision."""

from itertools import product

import numpy as np
import pandas as pd
from scipy.special import expit

from corpuscope.models.parts.thresholds import choose_thresholds
from corpuscope.screening.findings import CodeFacts
from corpuscope.screening.ranking.rankers.base import Texts
from corpuscope.screening.ranking.rankers.views import Logistic, balanced, views_of
from corpuscope.screening.records.collection import CANDIDATE
from corpuscope.screening.stages.own_columns import past_inclusions
from corpuscope.screening.stages.review import Review
from corpuscope.screening.stages.rules import FEWEST_CODED, JOIN, NO_CODE, Rules, cells_of, codes_in

FOLDS, C = 5, 3
DOUBTED = 0.9


def probabilities(papers: pd.DataFrame, truth: np.ndarray, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """(papers, codes): out of fold for the first, which `truth` codes, and for the rest as the mean of the folds.

    A code mostly hangs on a few terms, so this is the ranker's model that stresses those, on 4-grams and on phrases.
    """
    views = views_of(Texts(papers.title.tolist(), papers.abstract.tolist()))[:2]
    folds, asked = np.random.default_rng([seed, 5]).permutation(len(truth)) % FOLDS, np.arange(len(truth), len(papers))
    held_out, new = np.empty(truth.shape), np.zeros((len(asked), truth.shape[1]))
    for fold, code in product(range(FOLDS), range(truth.shape[1])):
        train, test = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        has, rows = truth[train, code], np.append(test, asked)
        found = np.full(len(rows), float(has[0]))
        if has.any() and not has.all():
            cost = C * balanced(has, np.ones(len(train)))
            found = expit(
                np.mean([Logistic(view, train, has, cost, by_odds=True)(rows, False) for view in views], axis=0)
            )
        held_out[test, code] = found[: len(test)]
        new[:, code] += found[len(test) :] / FOLDS
    return held_out, new


def chosen(found: np.ndarray, held_out: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """Where past papers always have a code, so does each suggestion; and only one, if they never have more."""
    best = found == found.max(axis=1, keepdims=True, initial=0)
    if (truth.sum(axis=1) == 1).all():
        return best
    return (found >= choose_thresholds(held_out, truth)) | (best & truth.any(axis=1).all())


def suggest(
    records: pd.DataFrame, review: Review, rules: Rules, seed: int
) -> tuple[pd.DataFrame, list[CodeFacts], pd.DataFrame, pd.DataFrame]:
    """By id and column the suggestions; each column's and each code's quality; and the codings that look wrong."""
    past, listed = past_inclusions(records), records[(records.role == CANDIDATE) & (records.status == "kept")]
    suggestions, facts, quality, suspects = listed[["id"]].copy(), [], [], []
    for column, codes in rules.codes.items():
        cells = [*cells_of(past.fields, column), *(review.codes_of(id, column) for id in listed.id)]
        coded = (
            pd.concat([past, listed]).assign(coded=[rules.spelt(column, cell) for cell in cells]).query("coded != ''")
        )
        truth = np.array([[code in given for code in codes] for given in map(codes_in, coded.coded)], bool)
        if len(coded) < FEWEST_CODED or coded.coded.nunique() < 2:
            suggestions[column] = ""
            facts.append(CodeFacts(column, len(coded), None, None))
            continue
        held_out, new = probabilities(pd.concat([coded, listed]), truth, seed)
        said, names = chosen(held_out, held_out, truth), np.array(codes, dtype=object)
        # A record that someone has coded keeps a suggestion that has not seen that, so a colleague stays blind.
        own = dict(zip(listed.id, chosen(new, held_out, truth), strict=True)) | dict(zip(coded.id, said, strict=True))
        suggestions[column] = [JOIN.join(names[own[id]]) or NO_CODE for id in listed.id]
        hits, given, offered = (truth & said).sum(axis=0), truth.sum(axis=0), said.sum(axis=0)
        with np.errstate(invalid="ignore", divide="ignore"):
            f1 = np.where(given > 0, 2 * hits / (given + offered), np.nan)
            quality += [(column, *row) for row in zip(codes, given, hits / offered, hits / given, f1, strict=True)]
        facts.append(CodeFacts(column, len(coded), 2 * hits.sum() / (given + offered).sum(), float(np.nanmean(f1))))
        doubt = np.where(truth, 1 - held_out, held_out) * (f1 >= 0.5)  # a code that cannot be learned judges nobody
        for row in np.flatnonzero((doubt.max(axis=1) >= DOUBTED) & (said != truth).any(axis=1)):
            paper = coded.iloc[row]
            suspects.append(
                (column, paper.id, paper.title, paper.coded, JOIN.join(names[said[row]]) or NO_CODE, doubt[row].max())
            )
    doubted = pd.DataFrame(suspects, columns=["column", "id", "title", "coded", "suggested", "score"])
    by_code = pd.DataFrame(quality, columns=["column", "code", "papers", "precision", "recall", "f1"])
    return suggestions, facts, by_code, doubted.sort_values("score", ascending=False, kind="stable")
