"""The model that an audit kept, ready to label batch after batch."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from corpuscope.audit.framework.fitting import decide
from corpuscope.audit.framework.trial import GIVEN
from corpuscope.audit.label_kind import label_kind
from corpuscope.audit.stats.trust import Estimate
from corpuscope.audit.studies.final_model import FILE
from corpuscope.core.errors import InputError
from corpuscope.core.locations import default_cache
from corpuscope.core.report.words import count, series
from corpuscope.models import MODELS, novelty
from corpuscope.models.base import Parameters, Rows
from corpuscope.models.classifier import Classifier
from corpuscope.models.encoders.catalogue import BUILT_IN, resolve
from corpuscope.models.encoders.embed import Embedder
from corpuscope.models.encoders.models import install
from corpuscope.models.migrations import has_identity
from corpuscope.models.trained import ALONE, Scored, load_model

OF_CLASS = "p:"  # starts the name of a column with one class's probabilities


@dataclass
class Used:
    model: str
    parameters: Parameters
    score: Scored | None
    rows: int = 0


class Labeller:
    def __init__(self, results: Path, encoder: str | None, threads: int) -> None:
        file = results if results.is_file() else results / FILE
        if not file.is_file():
            others = sorted(str(other.parent) for other in results.glob(f"*/{FILE}"))
            remedy = (
                f"Name a data set's folder, such as {others[0]}"
                if others
                else "Run an audit with the compare study first"
            )
            raise InputError(f"{results}: no {FILE} here. {remedy}.")
        self.about, parameters = load_model(file)
        self.encoder, self.threads, self.seen = encoder, threads, list[novelty.Seen]()
        self.main = self.alone = Used(self.about.model, parameters, self.about.score)
        if alone := self.about.alone:
            own = {name.removeprefix(ALONE): values for name, values in parameters.items() if name.startswith(ALONE)}
            self.alone = Used(alone.model, own or parameters, alone)
        elif "context" in parameters:  # which holds `combined`
            self.alone = Used("combined", parameters, None)

    @property
    def reads_vectors(self) -> bool:
        return any(MODELS[used.model].reads_vectors for used in (self.main, self.alone))

    @cached_property
    def embedder(self) -> Embedder:
        name = self.encoder or self.about.encoder
        if self.about.encoder == GIVEN:
            raise InputError("The model learned from your own vectors. Give those of the new texts with --vectors.")
        if not (self.encoder or name in BUILT_IN or "://" in name) or not has_identity(
            resolve(name), self.about.encoder_identity
        ):
            raise InputError(
                f"The model learned from the encoder {self.about.encoder}. Give that very one with --encoder."
            )
        resolve(name).check_installed()
        mirror = os.environ.get("CORPUSCOPE_MIRROR")
        install(resolve(name), default_cache(), Path(mirror) if mirror else None)
        return Embedder(resolve(name), default_cache(), self.threads)

    def label(self, table: pd.DataFrame, vectors: np.ndarray | None = None) -> pd.DataFrame:
        """`table` has `document` and `text`, and whole documents in reading order."""
        texts, is_alone = table.text.tolist(), (table.document == "").to_numpy()
        documents = np.append(0, ((table.document != table.document.shift()).to_numpy() | is_alone)[1:].cumsum())
        if vectors is None:
            vectors = (
                self.embedder.embed(texts).vectors if self.reads_vectors else np.empty((len(texts), 0), np.float32)
            )
        rows, classes = (
            Rows(texts, vectors, documents, table.groupby(documents).cumcount().to_numpy()),
            self.about.classes,
        )
        is_alone = np.bincount(documents)[documents] == 1
        kind, parts = label_kind(self.about.multi_label), []
        for used, which in ((self.main, np.flatnonzero(~is_alone)), (self.alone, np.flatnonzero(is_alone))):
            if len(which):
                probabilities = Classifier(model=used.model).predict(used.parameters, rows, which).astype(float)
                predicted, used.rows = decide(probabilities, used.parameters), used.rows + len(which)
                found = {
                    "predicted": kind.named(predicted, classes),
                    "probability": kind.probability_of(predicted, probabilities),
                }
                each = {OF_CLASS + name: column for name, column in zip(classes, probabilities.T, strict=True)}
                parts.append(pd.DataFrame(found | each, index=which))
        labelled = pd.concat(parts).sort_index().round(4)
        labelled.insert(2, "unlike", self._unlike(texts, documents)[documents])
        return labelled.set_axis(table.index)

    def _unlike(self, texts: list[str], documents: np.ndarray) -> np.ndarray:
        """The share of unknown words, for the documents that stand out by it."""
        if novelty.KNOWN not in self.main.parameters:
            return np.full(documents[-1] + 1, np.nan)
        self.seen.append(novelty.by_document(self.main.parameters, texts, documents))
        shares = novelty.share_unknown(self.seen[-1].counts)
        return np.where(novelty.stand_out(self.main.parameters, shares), shares.round(3), np.nan)

    def how_unlike(self) -> str:
        """Empty if the texts so far resemble the training data."""
        return novelty.how_unlike(self.main.parameters, self.seen) if self.seen else ""

    def account(self) -> Iterator[str]:
        """Which model labelled how much, and what its score says of these texts."""
        unlike = self.how_unlike()
        for used in (self.main, *[self.alone] * (self.alone is not self.main)):
            if used.rows:
                which = " without a document around them" * (used is not self.main)
                said = f"Labelled {count(used.rows, 'text')}{which} with the model {used.model}."
                score = used.score and Estimate(used.score.value, used.score.low, used.score.high).in_words()
                yield f"{said} Its weighted F1 in the audit was {score}." if score and not unlike else said
        if unlike:
            shares = novelty.share_unknown(np.concatenate([part.counts for part in self.seen]))
            has_marks = bool(novelty.stand_out(self.main.parameters, shares).any())
            marked = "The column `unlike` marks those with the most unknown words. " * has_marks
            yield (
                f"The audit's score is withheld, as these texts are unlike the training data: {unlike}. "
                f"{marked}Check a sample with --sample, or label some and audit again."
            )
        if self.about.estimators:
            yield (
                f"Your own {series(self.about.estimators)} is not stored. To use it, train it on your "
                "data with your own code."
            )


def without_classes(rows: pd.DataFrame) -> pd.DataFrame:
    """Each class's probability serves only the shares."""
    return rows.drop(columns=[column for column in rows if column.startswith(OF_CLASS)])
