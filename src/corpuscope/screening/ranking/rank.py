"""Rank one batch of candidates, and say how far to read."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal
from zlib import crc32

import numpy as np
import pandas as pd
import pyarrow as pa

from corpuscope.core.storage import store
from corpuscope.screening.findings import PlacedCutoffs
from corpuscope.screening.ranking import rankers
from corpuscope.screening.ranking.cutoffs import no_cutoffs, place_cutoffs
from corpuscope.screening.ranking.rankers.base import Ranker, Scorer, Texts
from corpuscope.screening.ranking.rankers.settled import Settled
from corpuscope.screening.ranking.validation import Validation, validate
from corpuscope.screening.records.collection import BACKGROUND, CANDIDATE, MIN_PER_CLASS

USED = ["id", "title", "abstract", "year", "role", "included", "update", "status"]
LONG_HISTORY = 10_000  # records, from which on the history is learned once, and decisions only add to that
UNREAD_WORTH = 20  # in a new review, all unread records together weigh as much as this many exclusions


@dataclass(frozen=True)
class Screen:
    """The records that were kept. Row numbers are positions in `records`."""

    records: pd.DataFrame
    vectors: np.ndarray | None

    @classmethod
    def of(cls, records: pd.DataFrame, vectors: np.ndarray | None = None) -> "Screen":
        kept = (records.status == "kept").to_numpy()
        records = records[[column for column in records if column in USED]]
        return cls(
            (records if kept.all() else records[kept]).reset_index(drop=True),
            None if vectors is None else vectors[kept],
        )

    @classmethod
    def load(cls, records: Path, vectors: list[Path]) -> "Screen":
        screen = cls.of(
            store.read_table(records, USED)[0].to_pandas(), store.read_vectors(vectors[0])[0] if vectors else None
        )
        pa.default_memory_pool().release_unused()  # Arrow would keep as much again, which the ranker needs
        return screen

    @property
    def texts(self) -> Texts:
        return Texts(self.records.title.tolist(), self.records.abstract.tolist(), self.vectors)

    @property
    def has_abstract(self) -> np.ndarray:
        return (self.records.abstract != "").to_numpy()

    @property
    def history(self) -> np.ndarray:
        return np.flatnonzero(self.records.role != CANDIDATE)

    @property
    def candidates(self) -> np.ndarray:
        return np.flatnonzero(self.records.role == CANDIDATE)

    def included(self, rows: np.ndarray) -> np.ndarray:
        return self.records.included.iloc[rows].to_numpy(dtype=bool)

    def years(self, rows: np.ndarray) -> np.ndarray:
        return pd.to_numeric(self.records.year.iloc[rows], errors="coerce").to_numpy(dtype=float)

    @property
    def is_new(self) -> bool:
        """Whether there are too few past decisions to test a ranker on."""
        included = self.included(self.history)
        return bool(min(included.sum(), (~included).sum()) < MIN_PER_CLASS)

    @property
    def has_background(self) -> bool:
        """Whether an unlabelled search stands in for exclusions. Its mix says nothing about the candidates'."""
        return bool((self.records.role == BACKGROUND).any())

    def ranker(self, name: str, positive_weight: float) -> Ranker:
        return rankers.make(name, self.texts, positive_weight, len(self.records if self.is_new else self.history))

    def settled(self, ranker: Ranker) -> Settled | None:
        past = self.history
        if self.is_new or len(past) < LONG_HISTORY or not len(self.candidates) or not hasattr(ranker, "settled"):
            return None
        return ranker.settled(past, self.included(past), self.candidates)

    def validate(self, ranker: Ranker, seed: int) -> Validation | None:
        if self.is_new:
            return None
        past = self.history
        return validate(ranker, past, self.included(past), self.years(past), self.has_abstract[past], seed)


def rank_candidates(
    screen: Screen, ranker: Ranker, validation: Validation | None, decided: dict[int, bool]
) -> pd.DataFrame:
    """Decided rows first, in the order they were read; then the rest, best first, having learned from them.

    A new review has no validation, and so no probabilities. Those learned from a background are mere scores.
    """
    read, decisions = np.array(list(decided), dtype=int), np.array(list(decided.values()), dtype=bool)
    unread = np.setdiff1d(screen.candidates, read)
    rows, taught = np.append(read, unread), np.append(screen.history, read)
    included = np.append(screen.included(screen.history), decisions)
    has_abstract = screen.has_abstract[rows]
    merit = probability = np.full(len(rows), np.nan)
    if validation and len(rows):
        score = ranker.fit(taught, included)
        merit = probability = validation.whole(score(rows))
        if not has_abstract.all():
            probability[~has_abstract] = validation.title(score(rows, titles_only=True))[~has_abstract]
    elif not included.any():  # nothing to learn from yet, and a random order is a fair sample
        merit = np.array([crc32(title.encode()) for title in screen.records.title.iloc[rows]], float)
    elif len(unread):
        merit = _against_the_unread(ranker, taught, included, unread)(rows)
    order = np.append(np.arange(len(read)), len(read) + np.argsort(-merit[len(read) :], kind="stable"))
    words = ["include" if included else "exclude" for included in decisions] + [""] * (len(rows) - len(read))
    columns = {
        "id": screen.records.id.to_numpy()[rows],
        "probability": np.full(len(rows), np.nan) if screen.has_background else probability,
        "score": merit,
        "has_abstract": has_abstract,
        "row": rows,
    }
    ranking = pd.DataFrame({name: values[order] for name, values in columns.items()})
    return ranking.assign(rank=ranking.index + 1, decision=pd.Series(words, dtype="str"))


def _against_the_unread(ranker: Ranker, taught: np.ndarray, included: np.ndarray, unread: np.ndarray) -> Scorer:
    """Most of a search is not wanted, so it stands in for exclusions until real ones outweigh it."""
    worth = np.append(np.ones(len(taught)), np.full(len(unread), min(UNREAD_WORTH / len(unread), 1)))
    return ranker.fit(np.append(taught, unread), np.append(included, np.zeros(len(unread), bool)), worth)


def in_reading_order(ranking: pd.DataFrame, order: list[str | None]) -> pd.DataFrame:
    """Skipped records keep their places, or the next sheet would hide them from the stopping test.

    The best of the undecided records takes the place of a deleted row.
    """
    others = iter(ranking.id[~ranking.id.isin(order)])
    top = [id or next(others, None) for id in order]
    ranking = ranking.set_index("id").loc[[*filter(None, top), *others]].reset_index()
    return ranking.assign(rank=ranking.index + 1)


def reached(ranking: pd.DataFrame) -> int:
    """The rank of the last decision."""
    return int(max(ranking["rank"][ranking.decision != ""], default=0))


def how_far(
    screen: Screen,
    ranking: pd.DataFrame,
    validation: Validation | None,
    *,
    recall: float,
    confidence: float,
    chosen: Literal["cautious", "expected"] = "cautious",
) -> PlacedCutoffs:
    included, waiting = screen.included(screen.history), ranking["rank"] > reached(ranking)
    if not validation or screen.has_background:
        placed = no_cutoffs(len(ranking), int(included.sum()), recall=recall, confidence=confidence)
        return PlacedCutoffs(**asdict(placed), forward=False, chosen=chosen)
    past = (validation.probability[included], validation.share_read[included])
    # Lifting decided records to the top leaves the cut-offs to be placed among the others.
    probability = ranking.probability.where(waiting, np.inf).to_numpy()
    placed = place_cutoffs(*past, probability, recall=recall, confidence=confidence)
    return PlacedCutoffs(**asdict(placed), forward=validation.forward, chosen=chosen)
