"""The config's keys, their defaults and their checks. config.yaml explains each of them."""

import difflib
import re
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from corpuscope.audit import studies as study_registry
from corpuscope.core.errors import InputError, listing, quoted
from corpuscope.models import MODELS
from corpuscope.screening.ranking.rankers import RANKERS

HISTORY_STUDY = "history"  # the one study of a collection

# A name is a folder in the output, and Snakemake gives { } < > a meaning in paths.
UNSAFE_IN_NAMES = re.compile(r"[/\\{}<>\x00-\x1f]|^[.\s]|\s$")
RESERVED_NAMES = ("logs", "_work", "_run", "config.yaml", "report.html", "summary.json")
MAX_NAME_BYTES = 120
MAX_FOLDS = 50


def _checked_name(name: str) -> str:
    if not 0 < len(name.encode()) <= MAX_NAME_BYTES or UNSAFE_IN_NAMES.search(name) or name in RESERVED_NAMES:
        raise ValueError(f"{quoted(name)} cannot name a folder of results; choose another name")
    return name


def _as_list(value: Any) -> Any:
    return [] if value is None else [value] if isinstance(value, str | int | float | Path) else value


def _distinct(values: list[Any]) -> list[Any]:
    return list(dict.fromkeys(values))


def _absolute(path: Path, info: ValidationInfo) -> Path:
    return Path(info.context or "", path.expanduser()).resolve()


def _one_of(known: Collection[str]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in known:
            raise ValueError(f"{quoted(name)} is not one of {listing(known, 30)}")
        return name

    return AfterValidator(check)


def _checked_model(name: str) -> str:
    model, colon, encoder = name.partition(":")
    if model not in MODELS or (colon and not encoder):
        raise ValueError(f"{quoted(name)} is not one of {listing(MODELS)}, with or without an :ENCODER")
    return name


def _checked_screeners(names: list[str]) -> list[str]:
    names = [" ".join(name.split()) for name in names]
    keys = [name.casefold() for name in names]
    if len(set(keys) - {"", "consensus"}) < len(keys):
        raise ValueError("each screener needs a name of their own, other than 'consensus'")
    return names


Listed = BeforeValidator(_as_list)
Name = Annotated[str, AfterValidator(_checked_name)]
Location = Annotated[Path, AfterValidator(_absolute)]
Files = Annotated[list[Location], Listed]
Study = Annotated[str, _one_of([*study_registry.chosen_by_users(), HISTORY_STUDY])]
Ranker = Annotated[str, _one_of(RANKERS)]
Model = Annotated[str, AfterValidator(_checked_model)]
Share = Annotated[float, Field(gt=0, lt=1)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, values: Any) -> Any:
        for key in values if isinstance(values, dict) else ():
            if key not in cls.model_fields:
                near = difflib.get_close_matches(str(key), cls.model_fields, n=1)
                remedy = f"did you mean {near[0]!r}?" if near else f"the keys are {listing(cls.model_fields, 30)}"
                raise ValueError(f"unknown key {quoted(key)}; {remedy}")
        return {} if values is None else values


class Network(Section):
    trainer: Literal["compiled", "keras"] = "compiled"
    hidden_units: int = Field(default=256, ge=16, le=4096, multiple_of=16)
    batch_size: int = Field(default=32, ge=1, le=4096)
    max_epochs: int = Field(default=100, ge=1)
    patience: int = Field(default=30, ge=1)
    validation_share: float = Field(default=0.1, ge=0, le=0.5)


class Size(Section):
    points: int = Field(default=40, ge=2, le=1000)


class Split(Section):
    seeds: int = Field(default=3, ge=1, le=100)


class Noise(Section):
    levels: Annotated[list[Annotated[float, Field(ge=0, le=1)]], Listed, Field(min_length=1)] = Field(
        default=[0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]
    )


class Homogeneity(Section):
    neighbours: int = Field(default=20, ge=1, le=1000)


class Forecast(Section):
    target_f1: Share | None = None


class Screening(Section):
    ranker: Ranker = "ensemble"
    recall: Share = 0.95
    confidence: Share = 0.95
    cutoff: Literal["cautious", "expected"] = "cautious"
    records_per_hour: float = Field(default=60, gt=0)
    paper_ranker: Literal["svr", "logistic"] = "svr"
    positive_weight: float = Field(default=80, gt=0)
    sigma: float = Field(default=0.3, ge=0, le=1)


class Report(Section):
    title: str = "corpuscope report"
    dpi: int = Field(default=200, ge=50, le=1200)


class DatasetEntry(Section):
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
    split: str | None = None
    test: Files = Field(default=[])
    folds_from: Files = Field(default=[], max_length=1)
    splits: int | None = Field(default=None, ge=1, le=MAX_FOLDS)
    source: str | None = None
    predictions: Files = Field(default=[])
    vectors: Files = Field(default=[])
    multi_label: bool | None = None
    no_label: Annotated[list[str], Listed] = Field(default=[])
    files_are: Literal["auto", "annotators", "parts"] = "auto"
    vote: Literal["majority", "weighted"] = "majority"
    pending: Literal["count", "ignore"] | None = None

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


class CollectionEntry(Section):
    history: Files = Field(default=[])
    included: Files = Field(default=[])
    excluded: Files = Field(default=[])
    background: Files = Field(default=[])
    candidates: Files = Field(default=[])
    decisions: Files = Field(default=[])
    merges: Files = Field(default=[])
    screeners: Annotated[list[str], Listed, AfterValidator(_checked_screeners)] = Field(default=[])
    per_record: int | None = Field(default=None, ge=1)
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


class Catalogue(Section):
    datasets: dict[Name, DatasetEntry] = Field(default={})
    collections: dict[Name, CollectionEntry] = Field(default={})


class Config(Section):
    datasets: Annotated[list[Name], Listed, AfterValidator(_distinct)] = Field(default=[])
    collections: Annotated[list[Name], Listed, AfterValidator(_distinct)] = Field(default=[])
    encoder: str = Field(default="guse", min_length=1)
    model: Model = "network"
    compare: Annotated[list[Model], Listed] = Field(default=list(MODELS))
    studies: Annotated[list[Study], Listed] = Field(default=study_registry.on_by_default())
    paths_from: str | None = None
    mirror: Location | None = None
    out: Location = Field(default=Path("results"), validate_default=True)
    downloads: Location = Field(default=Path("resources/downloads"), validate_default=True)
    cache: Location | None = None
    seed: int = Field(default=0, ge=0, lt=2**31)
    folds: int = Field(default=5, ge=2, le=MAX_FOLDS)
    single_split: bool = False
    network: Network = Network()
    size: Size = Size()
    split: Split = Split()
    noise: Noise = Noise()
    homogeneity: Homogeneity = Homogeneity()
    forecast: Forecast = Forecast()
    screening: Screening = Screening()
    report: Report = Report()
    catalogue: Catalogue = Catalogue()


def parse_config(values: Any, base: Path | None = None) -> Config:
    """Relative paths start at `base`, or else at the working directory."""
    try:
        return Config.model_validate(values, context=base)
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(str(part) for part in first["loc"] if not isinstance(part, int))
        problem = first["msg"].removeprefix("Value error, ")
        got = "" if first["type"] == "value_error" else f", not {quoted(first['input'])}"
        raise InputError(f"config: {key + ': ' if key else ''}{problem}{got}") from None
