"""The studies. Each is a folder of this package that defines `STUDY`, and a line in STUDIES."""

from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from corpuscope.audit.config import DatasetEntry
    from corpuscope.audit.framework.study import Study

# The order is that of the rows in overall.csv. Users cannot name the last two kinds: one runs where another
# study needs it, and the other in every audit that it applies to.
STUDIES: dict[str, Literal["default", "optional", "needed", "always"]] = {
    "size": "default",
    "split": "default",
    "noise": "default",
    "homogeneity": "default",
    "forecast": "default",
    "suspects": "default",
    "leakage": "default",
    "compare": "default",
    "size_sentences": "optional",
    "noise_confusion": "optional",
    "annotate": "needed",
    "gains": "needed",
    "choice": "needed",
    "recommended": "needed",
    "final_model": "needed",
    "sources": "always",
    "agreement": "always",
    "machines": "always",
    "baselines": "always",
    "together": "always",
    "learning": "always",
    "classes": "always",
    "changes": "always",
}


def load(name: str) -> "Study[Any]":
    return import_module(f"{__name__}.{name}").STUDY


def on_by_default() -> list[str]:
    return [name for name, when in STUDIES.items() if when == "default"]


def chosen_by_users() -> list[str]:
    return [name for name, when in STUDIES.items() if when in ("default", "optional")]


def with_needs(chosen: Iterable[str], entry: "DatasetEntry | None" = None) -> list[str]:
    """Without a data set's `entry`, those that always run are left out."""
    wanted = [name for name, when in STUDIES.items() if name in chosen or (when == "always" and entry)]
    wanted = [name for name in wanted if not (key := load(name).only_with) or not entry or getattr(entry, key)]
    for name in wanted:
        wanted += [need for need in load(name).needs if need not in wanted]
    return [name for name in STUDIES if name in wanted]


def owner_of(series: str) -> str:
    return next(name for name in STUDIES if series in load(name).series)
