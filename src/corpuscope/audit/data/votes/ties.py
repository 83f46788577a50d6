"""Texts on which the annotators tied. Each is tested against every one of its votes, and no model learns from it.

A tied text is one row of the corpus, so it has one fold and one prediction. Its `votes` say what counts as right, and
its `label` only fills the column. Data without ties has neither `votes` nor `tied`.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.data.labels.spelling import joined
from corpuscope.audit.data.read.model import Dataset
from corpuscope.core.errors import InputError
from corpuscope.core.spelling import in_order


def _votes(dataset: Dataset, order: int) -> list[tuple[str, ...]]:
    cast = [vote.labels for vote in dataset.votes[order]]
    return sorted(cast if dataset.sets else [(label,) for labels in cast for label in labels])


def with_tied_rows(dataset: Dataset) -> Dataset:
    """The tied texts among the rows, and every label that they got a vote for among the classes."""
    if not dataset.tied:
        return dataset
    voted = {labels for row in dataset.tied for labels in _votes(dataset, row.order)}
    tied = [row._replace(label=joined(_votes(dataset, row.order)[0])) for row in dataset.tied]
    return replace(
        dataset,
        rows=sorted(dataset.rows + tied, key=lambda row: row.order),
        classes=in_order({*dataset.classes, *(label for labels in voted for label in labels)}),
        sets=dataset.sets and dataset.sets | {joined(labels): labels for labels in voted},
    )


def with_votes_of_ties(table: pd.DataFrame, dataset: Dataset) -> pd.DataFrame:
    """`dataset` has been through `with_tied_rows`."""
    if not dataset.tied:
        return table
    number = {label: index for index, label in enumerate(in_order(dataset.sets) or dataset.classes)}
    votes = {row.order: [number[joined(labels)] for labels in _votes(dataset, row.order)] for row in dataset.tied}
    return table.assign(tied=table.order.isin(votes).astype(np.int64), votes=[votes.get(n, []) for n in table.order])


def is_tied(table: pd.DataFrame) -> np.ndarray:
    return table.tied.to_numpy() > 0 if "tied" in table else np.zeros(len(table), bool)


def untied(table: pd.DataFrame) -> pd.DataFrame:
    """The rows that have a label, numbered anew."""
    return table[~is_tied(table)].reset_index(drop=True) if "tied" in table else table


def refuse_untaught(name: str, table: pd.DataFrame) -> None:
    """Every split needs rows to learn from."""
    labelled = untied(table)
    if "tied" in table and any(labelled[c].nunique() == 1 and labelled[c].min() >= 0 for c in ("fold", "own_fold")):
        raise InputError(
            f"{name}: the annotators tied on every text that a model could learn from. Add a further annotator's votes."
        )


def each_vote(table: pd.DataFrame, column: str = "label") -> pd.DataFrame:
    """What each `row` is tested against: its `label`, or each that it got a vote for, by a `weight` that sums to 1."""
    plain = pd.DataFrame({"row": np.arange(len(table)), "label": table[column].to_numpy(), "weight": 1})
    if not (tied := is_tied(table)).any():
        return plain
    cast = [(row, label, 1 / len(votes)) for row, votes in enumerate(table.votes) for label in votes]
    shares = pd.DataFrame(cast, columns=plain.columns).groupby(["row", "label"], as_index=False).weight.sum()
    return pd.concat([plain[~tied], shares]).sort_values("row", kind="stable", ignore_index=True)


def truth_of(table: pd.DataFrame, about: CorpusFacts, column: str = "label") -> np.ndarray:
    """What `metrics.tally` takes. With ties, that is each class's share of each row's votes."""
    if not is_tied(table).any():
        return about.truth(table[column].to_numpy())
    votes, shares = each_vote(table, column), np.zeros((len(table), len(about.classes)))
    marks = np.eye(len(about.classes), dtype=bool) if about.membership is None else about.membership
    vote, label = np.nonzero(marks[votes.label])
    np.add.at(shares, (votes.row.to_numpy()[vote], label), votes.weight.to_numpy()[vote])
    return shares
