"""corpuscope: where the next hour of reading should go. docs/outputs.md documents these names.

Every other module is internal.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from corpuscope.api import InputError, Results, load_run, predict, read_dataset, read_records, run_audit

__version__ = "0.3.0"
__all__ = ["InputError", "Results", "load_run", "predict", "read_dataset", "read_records", "run_audit"]

# These libraries report their use unless told otherwise before they are imported. Every process comes here first.
os.environ |= {"ORT_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def __getattr__(name: str) -> Any:
    # Loaded on use: the API needs pandas, and the training jobs that import this package do not.
    if name in __all__:
        return getattr(import_module(f"{__name__}.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
