"""The models' keys of the config. A model's settings are the section that bears its name."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from corpuscope.core.config import ConfigSection
from corpuscope.core.errors import listing, quoted
from corpuscope.models import MODELS


def _checked_model(name: str) -> str:
    model, colon, encoder = name.partition(":")
    if model not in MODELS or (colon and not encoder):
        raise ValueError(f"{quoted(name)} is not one of {listing(MODELS)}, with or without an :ENCODER")
    return name


ModelName = Annotated[str, AfterValidator(_checked_model)]


class NetworkSettings(ConfigSection):
    trainer: Literal["compiled", "keras"] = "compiled"
    hidden_units: int = Field(default=256, ge=16, le=4096, multiple_of=16)
    batch_size: int = Field(default=32, ge=1, le=4096)
    max_epochs: int = Field(default=100, ge=1)
    patience: int = Field(default=30, ge=1)
    validation_share: float = Field(default=0.1, ge=0, le=0.5)


class ModelsConfig(ConfigSection):
    encoder: str = Field(default="guse", min_length=1)
    model: ModelName = "network"
    network: NetworkSettings = NetworkSettings()
