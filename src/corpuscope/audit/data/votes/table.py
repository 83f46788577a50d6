"""The raw votes, where a text has several."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise

import pandas as pd

from corpuscope.audit.data.labels.spelling import joined
from corpuscope.audit.data.read.model import Dataset, Example
from corpuscope.audit.data.splits.order import in_reading_order
from corpuscope.audit.data.votes.dawid_skene import posterior

COLUMNS = ["order", "id", "document", "text", "label", "adjudicated", "before", "after", "annotator", "vote", "labels"]


def votes_table(dataset: Dataset, corrections: Mapping[Example, str]) -> pd.DataFrame:
    """One row a vote, in reading order. `label` is what the votes gave, and is empty for a tie."""
    rows = in_reading_order(dataset.rows + dataset.tied) if dataset.votes else []
    before, after = [""] * len(rows), [""] * len(rows)
    for (first, earlier), (second, later) in pairwise(enumerate(rows)):
        if earlier.document and earlier.document == later.document:
            after[first], before[second] = (
                f"[{corrections.get(r, r.label) or '?'}] {r.text}" for r in (later, earlier)
            )
    table = [
        (
            row.order,
            *row[:3],
            "" if row.order in dataset.admitted else row.label,
            corrections.get(row, ""),
            *around,
            vote.annotator,
            joined(vote.labels),
            list(vote.labels),
        )
        for row, *around in zip(rows, before, after, strict=True)
        for vote in dataset.votes.get(row.order, ())
    ]
    return pd.DataFrame(table, columns=COLUMNS)


def in_words(annotators: Iterable[str], votes: Iterable[str]) -> str:
    return " | ".join(f"{who}: {vote}" if who else vote for who, vote in sorted(zip(annotators, votes, strict=True)))


def disputed(votes: pd.DataFrame) -> pd.DataFrame:
    return votes[votes.groupby("order").vote.transform("nunique") > 1]


def disputed_pairs(votes: pd.DataFrame) -> pd.DataFrame:
    """For each disputed text, what sets its two leading votes apart; counted, with the commonest pair first."""
    by_text: dict[int, Counter[tuple[str, ...]]] = {}
    for order, labels in disputed(votes)[["order", "labels"]].itertuples(index=False):
        by_text.setdefault(order, Counter())[tuple(labels)] += 1
    pairs = Counter[tuple[str, ...]]()
    for counts in by_text.values():
        first, second = sorted(counts, key=lambda labels: (-counts[labels], labels))[:2]
        sides = ([name for name in own if name not in other] for own, other in ((first, second), (second, first)))
        pairs[tuple(sorted(map(joined, sides)))] += 1
    table = pd.DataFrame([(*pair, texts) for pair, texts in sorted(pairs.items())], columns=["label", "other", "texts"])
    return table.sort_values("texts", ascending=False, kind="stable", ignore_index=True)


def against_the_rest(votes: pd.DataFrame) -> pd.DataFrame:
    """How often each annotator chose a label where most of the others chose `others`. Ties among them are left out."""
    by_text: dict[int, Counter[str]] = {}
    for order, vote in votes[["order", "vote"]].itertuples(index=False):
        by_text.setdefault(order, Counter())[vote] += 1
    found = Counter[tuple[str, str, str]]()
    for order, annotator, vote in votes[["order", "annotator", "vote"]].itertuples(index=False):
        rest = (by_text[order] - Counter([vote])).most_common(2)
        if annotator and rest and (len(rest) == 1 or rest[0][1] > rest[1][1]):
            found[annotator, vote, rest[0][0]] += 1
    rows = [(*key, texts) for key, texts in sorted(found.items())]
    return pd.DataFrame(rows, columns=["annotator", "label", "others", "texts"])


def weighted(votes: pd.DataFrame) -> pd.DataFrame:
    """For each text and each `vote` that it got, its `weight`: the probability that it is right, by the votes alone."""
    (texts, _), (annotators, _), (chosen, names) = (
        pd.factorize(votes[column]) for column in ("order", "annotator", "vote")
    )
    options = votes[["order", "vote", "labels"]].assign(weight=posterior(texts, annotators, chosen, len(names)))
    return options.drop_duplicates(["order", "vote"], ignore_index=True)
