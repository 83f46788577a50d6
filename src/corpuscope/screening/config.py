"""Screening's keys of the config, and those of a collection in the catalogue."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from corpuscope.core.config import ConfigSection, Files, Listed, Location, Share, SharedConfig, one_of
from corpuscope.screening.ranking.rankers import RANKERS

HISTORY_STUDY = "history"  # the one study of a collection


class Screening(ConfigSection):
    ranker: Annotated[str, one_of(RANKERS)] = "ensemble"
    recall: Share = 0.95
    confidence: Share = 0.95
    cutoff: Literal["cautious", "expected"] = "cautious"
    records_per_hour: float = Field(default=60, gt=0)
    paper_ranker: Literal["svr", "logistic"] = "svr"
    positive_weight: float = Field(default=80, gt=0)
    sigma: float = Field(default=0.3, ge=0, le=1)


class ScreeningConfig(SharedConfig):
    screening: Screening = Screening()


def _checked_screeners(names: list[str]) -> list[str]:
    names = [" ".join(name.split()) for name in names]
    keys = [name.casefold() for name in names]
    if len(set(keys) - {"", "consensus"}) < len(keys):
        raise ValueError("each screener needs a name of their own, other than 'consensus'")
    return names


class CollectionEntry(ConfigSection):
    history: Files = Field(default=[])
    included: Files = Field(default=[])
    excluded: Files = Field(default=[])
    background: Files = Field(default=[])
    candidates: Files = Field(default=[])
    decisions: Files = Field(default=[])
    merges: Files = Field(default=[])
    screeners: Annotated[list[str], Listed, AfterValidator(_checked_screeners)] = Field(default=[])
    per_record: int | None = Field(default=None, ge=1)
    journal: Location | None = None
    protocol: Files = Field(default=[], max_length=1)
    codes: Annotated[list[str], Listed] = Field(default=[])
    searches: Files = Field(default=[], max_length=1)
    updates: Annotated[list[int], Listed] = Field(default=[])
    label: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    conflicts: Literal["stop", "include"] = "stop"

    @model_validator(mode="after")
    def _enough_screeners(self) -> Self:
        if self.per_record and self.per_record > len(self.screeners):
            raise ValueError(f"`per_record` is {self.per_record}, so `screeners` must name at least as many")
        return self
