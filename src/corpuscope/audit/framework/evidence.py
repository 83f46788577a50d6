"""A job's view of one data set: the corpus, and the results of the earlier jobs that it names as inputs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd

from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.data.votes import ties
from corpuscope.audit.framework.scores import Prediction
from corpuscope.audit.framework.trial import Learner
from corpuscope.audit.stats.trust import Tested
from corpuscope.core.storage import records, store
from corpuscope.core.storage.records import Record
from corpuscope.models.classifier import Classifier


@dataclass(frozen=True, kw_only=True)
class Evidence:
    corpus_file: Path
    seed: int = 0
    settings: Mapping[str, object] = field(default_factory=dict)  # the study's own section of the config
    classifiers: Sequence[Classifier] = ()  # of the learners, for a study that trains them
    table_files: Sequence[Path] = ()
    findings_files: Sequence[Path] = ()
    vectors_files: Sequence[Path] = ()  # of the corpus
    pool_files: Sequence[Path] = ()  # its texts and its vectors
    votes_files: Sequence[Path] = ()
    predictions_files: Sequence[Path] = ()  # of the user's own model
    fits: Sequence[Prediction] = ()
    learners: Sequence[Learner] = ()  # the main one comes first
    with_ties: bool = True
    given: Mapping[str, pd.DataFrame] = field(default_factory=dict)  # tables and findings in place of the stored ones
    known: Sequence[object] = ()

    @cached_property
    def labelled(self) -> "Evidence":
        """Without the rows on which the annotators tied, for whatever judges or counts labels. Fits do not apply."""
        return replace(self, with_ties=False, fits=()) if self.about.ties else self

    @cached_property
    def about(self) -> CorpusFacts:
        return records.load(CorpusFacts, store.read_table(self.corpus_file, [])[1])

    @cached_property
    def rows(self) -> pd.DataFrame:
        """The table that `prepare.corpus_table` makes."""
        rows = store.read_frame(self.corpus_file)[0]
        return rows if self.with_ties else ties.untied(rows)

    @cached_property
    def truth(self) -> np.ndarray:
        """What predictions are scored against."""
        return ties.truth_of(self.rows, self.about)

    @cached_property
    def votes(self) -> pd.DataFrame:
        """The table that `votes.votes_table` makes."""
        return store.read_frame(self.votes_files[0])[0]

    @cached_property
    def corpus(self) -> Corpus:
        """Its numbers, with the vectors."""
        corpus = Corpus.load(self.corpus_file, self.vectors_files[0])
        return corpus if self.with_ties else corpus.without_ties()

    def fits_of(self, learner: Learner) -> list[Prediction]:
        """With the first seed, which every model has."""
        name, seed = "" if learner == self.learners[0] else learner.name, min(fit.seed for fit in self.fits)
        return [fit for fit in self.fits if fit.model == name and fit.seed == seed]

    @property
    def working(self) -> list[Learner]:
        """The learners without an estimator that has failed."""
        return [
            learner for learner in self.learners if self.fits and all(len(fit.rows) for fit in self.fits_of(learner))
        ]

    def tested_by(self, learner: Learner) -> Tested:
        return Tested.by(self.fits_of(learner))

    def vectors_of(self, learner: Learner) -> Path:
        return next(file for file in self.vectors_files if file.stem == learner.encoder)

    def corpus_for(self, learner: Learner) -> Corpus:
        return Corpus.load(self.corpus_file, self.vectors_of(learner))

    @cached_property
    def _tables(self) -> dict[str, Path]:
        return {store.table_name(file): file for file in self.table_files}

    def has(self, table: str) -> bool:
        return table in self.given or table in self._tables

    def table(self, name: str) -> pd.DataFrame:
        return self.given[name] if name in self.given else store.read_frame(self._tables[name])[0]

    def found(self, kind: type[Record]) -> Record | None:
        """Another study's findings, or None if it did not run."""
        study = kind.__module__.rpartition(".")[2]
        stored = (records.read_record(file, kind) for file in self.findings_files if file.stem == study)
        return next(chain((found for found in self.known if isinstance(found, kind)), stored), None)
