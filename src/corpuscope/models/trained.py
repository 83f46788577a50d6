"""A model that is kept for labelling new texts. Its file holds arrays and JSON, and nothing that runs."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np
import safetensors
import safetensors.numpy

from corpuscope.core.errors import InputError
from corpuscope.core.storage import records
from corpuscope.models import MODELS
from corpuscope.models.base import Parameters

# Raise this, and go on reading the old files, if a model's parameters ever change their meaning.
MODEL_FORMAT = 1


ALONE = "alone/"  # starts the names of a second model's parameters


@dataclass(frozen=True)
class Scored:
    """A model with its weighted F1 in the audit."""

    model: str
    value: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Description:
    model: str
    classes: list[str]
    multi_label: bool
    in_documents: bool
    encoder: str
    encoder_identity: str
    width: int
    format: int = MODEL_FORMAT
    score: Scored | None = None
    alone: Scored | None = None  # the one for rows without documents, if that is another
    estimators: list[str] = field(default_factory=list)  # the user's, which are not stored
    splitter: str = ""


def model_bytes(description: Description, parameters: Parameters) -> bytes:
    arrays = {name: np.asarray(values, order="C") for name, values in parameters.items()}
    return safetensors.numpy.save(arrays, {"corpuscope": json.dumps(asdict(description))})


def load_model(file: Path) -> tuple[Description, Parameters]:
    try:
        with safetensors.safe_open(file, "numpy") as stored:
            written = json.loads((stored.metadata() or {})["corpuscope"])
            if written["format"] > MODEL_FORMAT or written["model"] not in MODELS:
                raise InputError(f"{file}: written by a newer corpuscope. Upgrade to open it.")
            return records.load(Description, written), stored.get_tensors()
    except (safetensors.SafetensorError, KeyError, TypeError, ValueError):
        raise InputError(f"{file}: damaged, or no model of corpuscope's. Delete it, and run the audit again.") from None
