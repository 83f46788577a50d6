"""What the features build their sections of the config from. config.yaml explains each key."""

import difflib
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo, model_validator

from corpuscope.core.errors import listing, quoted


def _as_list(value: Any) -> Any:
    return [] if value is None else [value] if isinstance(value, str | int | float | Path) else value


def _absolute(path: Path, info: ValidationInfo) -> Path:
    return Path(info.context or "", path.expanduser()).resolve()


def one_of(known: Collection[str]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in known:
            raise ValueError(f"{quoted(name)} is not one of {listing(known, 30)}")
        return name

    return AfterValidator(check)


Listed = BeforeValidator(_as_list)
Location = Annotated[Path, AfterValidator(_absolute)]
Files = Annotated[list[Location], Listed]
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


class SharedConfig(Section):
    seed: int = Field(default=0, ge=0, lt=2**31)
