"""What a study's `report` is handed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from corpuscope.audit.config import AuditConfig
from corpuscope.audit.data.facts import CorpusFacts, DataFacts
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.trial import Learner
from corpuscope.audit.framework.voice import Voice
from corpuscope.audit.studies.learning import Learning, learning_of
from corpuscope.core.report.blocks import Page
from corpuscope.core.report.parts import CANNOT_TELL, Answer
from corpuscope.models.encoders.facts import EncoderFacts


@dataclass(frozen=True)
class AuditPage(Page):
    config: AuditConfig
    evidence: Evidence  # with every table, and every study's findings
    data: DataFacts
    encoder: EncoderFacts
    studies: Sequence[str]
    previous: pd.DataFrame | None = None  # the snapshot of the run before this one

    @property
    def main(self) -> str:
        return Learner(self.config.main_model, "", "").shown

    @cached_property
    def voice(self) -> Voice:
        return Voice.of(self.evidence, self.main, is_named=self.config.model is not None)

    @property
    def about(self) -> CorpusFacts:
        return self.evidence.about

    @cached_property
    def learning(self) -> Learning:
        return learning_of(self.evidence)

    def cannot_tell(self, question: str, detail: str = "") -> Answer:
        who = "The models learn" if self.learning.all_failed else f"The model `{self.voice.model}` learns"
        detail = f"{who} nothing to rely on; see the first answer. {detail}".strip()
        return Answer(question, CANNOT_TELL, detail, "skill")

    def ran(self, study: str) -> bool:
        return study in self.studies

    @property
    def curve_folds(self) -> str:
        if len(self.about.fold_names) == 1:
            return "the test set"
        return "the first fold" if self.config.single_split else "each fold"
