"""The whole config: what to run and where, and the features' own keys. config.yaml explains each of them."""

import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field, ValidationError

from corpuscope.audit.config import DatasetEntry
from corpuscope.audit.studies import chosen_by_users, on_by_default
from corpuscope.core.config import ConfigSection, Listed, Location, one_of
from corpuscope.core.errors import InputError, quoted
from corpuscope.report.config import ReportConfig
from corpuscope.screening.config import HISTORY_STUDY, CollectionEntry

# A name is a folder in the output, and Snakemake gives { } < > a meaning in paths.
UNSAFE_IN_NAMES = re.compile(r"[/\\{}<>\x00-\x1f]|^[.\s]|\s$")
RESERVED_NAMES = ("logs", "_work", "_run", "config.yaml", "report.html", "summary.json")
MAX_NAME_BYTES = 120


def _checked_name(name: str) -> str:
    if not 0 < len(name.encode()) <= MAX_NAME_BYTES or UNSAFE_IN_NAMES.search(name) or name in RESERVED_NAMES:
        raise ValueError(f"{quoted(name)} cannot name a folder of results; choose another name")
    return name


Name = Annotated[str, AfterValidator(_checked_name)]
Names = Annotated[list[Name], Listed, AfterValidator(lambda names: list(dict.fromkeys(names)))]
StudyName = Annotated[str, one_of([*chosen_by_users(), HISTORY_STUDY])]


class Catalogue(ConfigSection):
    datasets: dict[Name, DatasetEntry] = Field(default={})
    collections: dict[Name, CollectionEntry] = Field(default={})


class RunConfig(ConfigSection):
    datasets: Names = Field(default=[])
    collections: Names = Field(default=[])
    studies: Annotated[list[StudyName], Listed] = Field(default=on_by_default())
    paths_from: str | None = None
    mirror: Location | None = None
    out: Location = Field(default=Path("results"), validate_default=True)
    downloads: Location = Field(default=Path("resources/downloads"), validate_default=True)
    cache: Location | None = None


class Config(ReportConfig, RunConfig):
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
