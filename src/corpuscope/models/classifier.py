"""A model, by name, with its settings."""

from importlib import import_module
from typing import TYPE_CHECKING, cast

from corpuscope.core.config import ConfigSection
from corpuscope.models.config import Estimator, ModelsConfig, NetworkSettings

if TYPE_CHECKING:
    import numpy as np

    from corpuscope.models.base import Fit, Model, Parameters, Rows, Training


class Classifier(ConfigSection):
    model: str
    settings: Estimator | NetworkSettings | None = None

    @classmethod
    def of(cls, model: str, config: ModelsConfig) -> "Classifier":
        if own := config.estimators.get(model):  # what its jobs ask of a cluster changes no result
            return cls(model="estimator", settings=Estimator(file=own.file, function=own.function))
        return cls(model=model, settings=getattr(config, model, None))

    @property
    def module(self) -> str:
        return f"{__package__}.{self.model}"

    def fit(self, rows: "Rows", training: "Training", random: "np.random.Generator") -> "Fit":
        return cast("Model", import_module(self.module)).fit(rows, training, self.settings, random)

    def predict(self, parameters: "Parameters", rows: "Rows", which: "np.ndarray") -> "np.ndarray":
        return cast("Model", import_module(self.module)).predict(parameters, rows, which)
