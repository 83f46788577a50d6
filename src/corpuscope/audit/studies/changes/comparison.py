"""Two snapshots of a data set, side by side.

A snapshot has each row's `document`, `text_key`, `label` and `doubted`, and what each model predicted for it.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.data.labels.spelling import joined
from corpuscope.audit.data.read.model import JOIN, NO_LABEL
from corpuscope.audit.stats.trust import Estimate, Tested, estimate
from corpuscope.core.spelling import in_order

PREDICTED = "predicted:"
RENAMED = 0.8  # a class that is gone has become another if this share of its rows have that one now


@dataclass(frozen=True)
class Comparison:
    before: pd.DataFrame
    now: pd.DataFrame
    about: CorpusFacts  # of now

    @cached_property
    def earlier(self) -> np.ndarray:
        """For each of today's rows, its place in `before` or -1."""
        return _keys(self.before).get_indexer(_keys(self.now))

    @cached_property
    def left(self) -> np.ndarray:
        return np.setdiff1d(np.arange(len(self.before)), self.earlier)

    @cached_property
    def renamed(self) -> dict[str, str]:
        kept = self.earlier >= 0
        pairs = Counter(zip(self.before.label.to_numpy()[self.earlier[kept]], self.now.label[kept], strict=True))
        sizes, became = Counter[str](), Counter[tuple[str, str]]()
        for (old, new), rows in pairs.items():
            for gone in set(self.parts(old)) - set(self.about.classes):
                sizes[gone] += rows
                became.update({(gone, name): rows for name in self.parts(new) if name not in self.parts(old)})
        return {old: new for (old, new), rows in sorted(became.items()) if rows >= RENAMED * sizes[old]}

    def parts(self, label: str) -> list[str]:
        names = label.split(JOIN) if self.about.multi_label else [label]
        return [] if not label or (self.about.multi_label and label == NO_LABEL) else names

    def as_named_now(self, column: str) -> np.ndarray:
        """A column of `before`, for each of today's rows. It is empty for a new row."""
        names = {
            label: label and joined(in_order({self.renamed.get(part, part) for part in self.parts(label)}))
            for label in self.before[column].unique()
        }
        return np.append(self.before[column].map(names).to_numpy(), "")[self.earlier]

    @cached_property
    def relabelled(self) -> np.ndarray:
        return (self.earlier >= 0) & (self.as_named_now("label") != self.now.label.to_numpy())

    @property
    def touched_doubts(self) -> float:
        """Of the rows that left or were relabelled, the share that the models had doubted."""
        touched = np.append(self.left, self.earlier[self.relabelled])
        return float(self.before.doubted.iloc[touched].mean()) if len(touched) else 0

    def paired_change(self, model: str, groups: np.ndarray) -> tuple[int, Estimate] | None:
        """The number of untouched rows that this model was tested on both times, and its gain on them."""
        if (column := PREDICTED + model) not in self.before or column not in self.now:
            return None
        said = self.as_named_now(column), self.now[column].to_numpy()
        rows = np.flatnonzero((said[0] != "") & (said[1] != "") & (self.now.label != "") & ~self.relabelled)
        if not len(rows):
            return None
        kind, classes = self.about.kind, self.about.classes
        old, new = (Tested(rows, np.zeros_like(rows), kind.from_names(names[rows], classes)[None]) for names in said)
        truth = kind.from_names(self.now.label.to_numpy(), classes)
        return len(rows), estimate(new, truth, groups, len(classes) + 1, against=old)


def _keys(snapshot: pd.DataFrame) -> pd.MultiIndex:
    keys = snapshot[["document", "text_key"]]
    return pd.MultiIndex.from_frame(keys.assign(copy=keys.groupby(list(keys)).cumcount()))
