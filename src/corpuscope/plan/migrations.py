"""Configs that earlier versions saved."""

import os
from copy import deepcopy
from pathlib import Path

from corpuscope.plan.values import Values, map_paths, own_datasets


def with_one_label_unless_said(merged: Values, written: Values) -> Values:
    """Up to version 0.2.0, a saved config left `multi_label` out where it was false."""
    merged = deepcopy(merged)
    for entry in own_datasets(merged):
        if entry in own_datasets(written):
            entry.setdefault("multi_label", False)
    return merged


def without_default_model(merged: Values, written: Values) -> Values:
    """Up to version 0.2.0, a saved config named the network though the user had not."""
    is_old = "advice" not in (written.get("report") or {})
    return merged | {"model": None} if is_old and merged.get("model") == written.get("model") == "network" else merged


def moved(settings: Values, old: Path, new: Path) -> Values:
    """Version 0.1.0 saved absolute paths. If its folder has been copied or moved, they follow where they can."""

    def follow(path: Path) -> str:
        beside = Path(os.path.normpath(new.resolve() / os.path.relpath(path, old)))
        return str(beside if beside.exists() else path)

    return map_paths(settings, follow)
