"""What the parts of a collection's chapter are handed."""

from dataclasses import dataclass

from corpuscope.core.report.blocks import Page
from corpuscope.models.encoders.facts import EncoderFacts
from corpuscope.screening.config import ScreeningConfig
from corpuscope.screening.findings import CodeFacts, CollectionFacts, Evaluation, RoundFindings, WholeReview


@dataclass(frozen=True)
class ScreeningPage(Page):
    config: ScreeningConfig
    collection: CollectionFacts
    facts: RoundFindings
    whole: WholeReview
    coding: list[CodeFacts]
    evaluation: Evaluation | None  # where past updates were replayed
    encoder: EncoderFacts | None  # where the ranker uses one
