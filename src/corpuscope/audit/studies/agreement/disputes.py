"""The texts on which annotators differ, each with a suggestion."""

import numpy as np
import pandas as pd

from corpuscope.audit.data.votes import table as raw
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.models import words
from corpuscope.models.base import Rows, Training

COLUMNS = ["id", "document", "text", "votes", "suggested", "label", "adjudicated", "before", "after"]
MOST_TRAINING_ROWS = 50_000
FLOOR = 0.02  # the text alone cannot rule a vote out


def dispute_table(evidence: Evidence) -> pd.DataFrame:
    """Ties come first. The suggestion is the vote that the weighted votes and a model of the text favour most."""
    votes = evidence.votes
    texts = raw.disputed(votes).drop_duplicates("order").set_index("order")
    if texts.empty:
        return pd.DataFrame(columns=COLUMNS, dtype="str")
    options = raw.weighted(votes).merge(texts[[]].assign(row=np.arange(len(texts))), on="order")
    odds = options.weight * _from_text(evidence.labelled, texts, options)
    suggested = options.loc[odds.groupby(options.order).idxmax()].set_index("order").vote
    said = {order: raw.in_words(rows.annotator, rows.vote) for order, rows in raw.disputed(votes).groupby("order")}
    table = texts.assign(votes=pd.Series(said), suggested=suggested)
    return table.sort_values("label", key=lambda label: label != "", kind="stable")[COLUMNS]


def _from_text(evidence: Evidence, texts: pd.DataFrame, options: pd.DataFrame) -> np.ndarray:
    """How likely each option is by a model of words that has learned from the undisputed rows alone."""
    rows, about, random = evidence.rows, evidence.about, np.random.default_rng([evidence.seed, 4])
    agreed = np.sort(random.permutation(np.flatnonzero(~rows.order.isin(texts.index)))[:MOST_TRAINING_ROWS])
    if not len(agreed):
        return np.ones(len(options))
    known, asked = (
        Rows(written, np.empty((len(written), 0), np.float32), groups, np.zeros_like(groups))
        for written, groups in (
            (rows.text.tolist(), rows.group.to_numpy()),
            (texts.text.tolist(), np.arange(len(texts))),
        )
    )
    fit = words.fit(known, Training(agreed, evidence.truth[agreed], len(about.classes), agreed[:0]), None, random)
    probabilities = words.predict(fit.parameters, asked, np.arange(len(texts)))[options.row]
    marks = np.array([[name in labels for name in about.classes] for labels in options.labels])
    return about.kind.likelihood(marks, probabilities, FLOOR)
