"""What the features build their sections of the config from. config.yaml explains each key."""

import difflib
import os
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    SerializationInfo,
    ValidationInfo,
    model_validator,
)

from corpuscope.core.errors import listing, quoted


def as_list(value: Any) -> Any:
    return [] if value is None else [value] if isinstance(value, str | int | float | Path) else value


def _absolute(path: Path, info: ValidationInfo) -> Path:
    return Path(info.context or "", path.expanduser()).resolve()


def _relative(path: Path, info: SerializationInfo) -> Any:
    return os.path.relpath(path, info.context) if info.context else path


def one_of(known: Collection[str]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in known:
            raise ValueError(f"{quoted(name)} is not one of {listing(known, 30)}")
        return name

    return AfterValidator(check)


Listed = BeforeValidator(as_list)
Location = Annotated[Path, AfterValidator(_absolute), PlainSerializer(_relative)]
Files = Annotated[list[Location], Listed]
Share = Annotated[float, Field(gt=0, lt=1)]


class ConfigSection(BaseModel):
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


class SharedConfig(ConfigSection):
    seed: int = Field(default=0, ge=0, lt=2**31)
