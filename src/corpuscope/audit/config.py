"""The audit's keys of the config, and those of a data set in the catalogue."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from corpuscope.core.config import ConfigSection, Files, Listed, Location, Share, SharedConfig, as_list
from corpuscope.core.errors import quoted
from corpuscope.models import MODELS
from corpuscope.models.config import ModelsConfig

MAX_FOLDS = 50


class Size(ConfigSection):
    points: int = Field(default=40, ge=2, le=1000)


class SplitSettings(ConfigSection):
    seeds: int = Field(default=3, ge=1, le=100)


class Noise(ConfigSection):
    levels: Annotated[list[Annotated[float, Field(ge=0, le=1)]], Listed, Field(min_length=1)] = Field(
        default=[0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]
    )


class Homogeneity(ConfigSection):
    neighbours: int = Field(default=20, ge=1, le=1000)


class Forecast(ConfigSection):
    target_f1: Share | None = None


class AuditConfig(SharedConfig, ModelsConfig):
    folds: int = Field(default=5, ge=2, le=MAX_FOLDS)
    single_split: bool = False
    size: Size = Size()
    split: SplitSettings = SplitSettings()
    noise: Noise = Noise()
    homogeneity: Homogeneity = Homogeneity()
    forecast: Forecast = Forecast()


class DatasetEntry(ConfigSection):
    files: Files = Field(default=[])
    term: str | None = Field(default=None, pattern=r"^[\w '-]+$")
    text: str | None = None
    label: str | None = None
    document: str | None = None
    id: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    missing: Annotated[list[str], Listed] = Field(default=[])
    pool: Files = Field(default=[])
    corrections: Files = Field(default=[])
    journal: Location | None = None
    split: str | None = None
    test: Files = Field(default=[])
    folds_from: Files = Field(default=[], max_length=1)
    splits: int | None = Field(default=None, ge=1, le=MAX_FOLDS)
    source: str | None = None
    predictions: Files = Field(default=[])
    prediction_names: list[Annotated[str, Field(pattern=r"^\w[\w.+ -]*$")]] = Field(default=[])  # one for each file
    vectors: Files = Field(default=[])
    order: str | None = None
    machines: Annotated[list[str], Listed] = Field(default=[])
    epsilon: float = Field(default=0.1, ge=0, le=1)
    ordinal: Annotated[list[str], Listed] = Field(default=[])
    spans_of: Files = Field(default=[], max_length=1)
    outside: str | None = None
    language: str | None = None
    whole: bool = False
    multi_label: bool | None = None
    no_label: Annotated[list[str], Listed] = Field(default=[])
    files_are: Literal["auto", "annotators", "parts"] = "auto"
    vote: Literal["majority", "weighted"] = "majority"
    pending: Literal["count", "ignore"] | None = None

    @model_validator(mode="before")
    @classmethod
    def _named_predictions(cls, values: Any) -> Any:
        """They are given as a mapping from names to files, or as a list of FILE or NAME=FILE."""
        if not (isinstance(values, dict) and (given := values.get("predictions"))) or values.get("prediction_names"):
            return values
        if isinstance(given, dict):
            given = [f"{name}={file}" for name, files in given.items() for file in as_list(files)]
        pairs = [
            re.fullmatch(
                r"(?s)(?:(\w[\w.+ -]*)=)?(.+)", "./" * Path(file).exists() * (not Path(file).is_absolute()) + str(file)
            )
            for file in as_list(given)
        ]
        names = [pair[1] or "yours" for pair in pairs if pair]
        if taken := set(names) & {*MODELS, "recommended"}:
            raise ValueError(f"{quoted(min(taken))} is one of corpuscope's models; give your predictions another name")
        return values | {
            "predictions": [pair[2] for pair in pairs if pair],
            "prediction_names": names * (set(names) != {"yours"}),
        }

    @property
    def has_own_split(self) -> bool:
        return self.split not in (None, "", "none") or bool(self.test or self.folds_from)

    @property
    def has_test_files(self) -> bool:
        return self.split == "by-file" or bool(self.test)

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.split not in (None, "", "none")) + bool(self.test) + bool(self.folds_from) > 1:
            raise ValueError("give only one of `split`, `test` and `folds_from`")
        if not self.files and (self.split or self.test or self.source or self.multi_label):
            raise ValueError("`split`, `test`, `source` and `multi_label` need `files` of your own")
        if self.files and self.term:
            raise ValueError("give `files` or `term`, not both")
        return self
