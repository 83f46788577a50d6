"""The models' keys of the config. A model's settings are the section that bears its name."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from corpuscope.core.config import ConfigSection, Listed, Location
from corpuscope.core.errors import listing, quoted
from corpuscope.models import MODELS


class NetworkSettings(ConfigSection):
    trainer: Literal["compiled", "keras"] = "compiled"
    hidden_units: int = Field(default=256, ge=16, le=4096, multiple_of=16)
    batch_size: int = Field(default=32, ge=1, le=4096)
    max_epochs: int = Field(default=100, ge=1)
    patience: int = Field(default=30, ge=1)
    validation_share: float = Field(default=0.1, ge=0, le=0.5)


class Estimator(ConfigSection):
    """The user's own classifier. FILE.py:FUNCTION is short for the first two keys."""

    file: Location
    function: str
    threads: int = Field(default=1, ge=1)
    resources: dict[str, int | str] = Field(default={})  # Snakemake's, such as mem_mb, runtime and gpu
    conda: Location | None = None

    @model_validator(mode="before")
    @classmethod
    def _short_form(cls, values: Any) -> Any:
        if isinstance(values, str) and ":" not in values:
            raise ValueError("give it as FILE.py:FUNCTION")
        return (
            dict(zip(("file", "function"), values.rsplit(":", 1), strict=True)) if isinstance(values, str) else values
        )


class ModelsConfig(ConfigSection):
    encoder: str = Field(default="guse", min_length=1)
    model: str | None = None
    compare: Annotated[list[str], Listed] = Field(default=list(MODELS))
    estimators: dict[Annotated[str, Field(pattern=r"^[A-Za-z]\w*$")], Estimator] = Field(default={})
    network: NetworkSettings = NetworkSettings()

    @property
    def main_model(self) -> str:
        """The one that the paper's studies train."""
        return self.model or "network"

    def described(self, model: str, *, multi_label: bool) -> str:
        if model in self.estimators:
            return f"our own estimator {model} ({self.estimators[model].file.name})"
        outputs, watched = ("sigmoid outputs", "loss") if multi_label else ("a softmax", "accuracy")
        return MODELS[model].description.format(config=self, outputs=outputs, watched=watched)

    @model_validator(mode="after")
    def _known_models(self) -> Self:
        if taken := self.estimators.keys() & {*MODELS, "recommended", "yours"}:
            raise ValueError(f"estimators: the name {quoted(min(taken))} is taken; choose another")
        for key, name in [("model", self.main_model), *(("compare", name) for name in self.compare)]:
            model, colon, encoder = name.partition(":")
            if name not in self.estimators and (model not in MODELS or (colon and not encoder)):
                known = listing([*MODELS, *self.estimators])
                raise ValueError(f"{key}: {quoted(name)} is not one of {known}, with or without an :ENCODER")
        return self
