"""The config that a run leaves in its output folder, with paths that travel with that folder."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from corpuscope.core.output.editable import publish
from corpuscope.core.output.seals import is_unedited
from corpuscope.models.encoders.catalogue import is_folder_name
from corpuscope.plan.config import parse_config
from corpuscope.plan.migrations import moved, with_one_label_unless_said, without_default_model
from corpuscope.plan.run import Run
from corpuscope.plan.values import Values, leaves, map_paths, own_datasets

HEADER = """\
# Every setting of the run in this folder. To repeat it, run `corpuscope run` here;
# on a cluster, `corpuscope run --profile slurm`. Your edits to this file are never overwritten.
"""


def config_text(run: Run, given: Values, *, paths_from: str = ".") -> str:
    """`given` is the config as the user wrote it.

    A path is saved relative to the output folder if it lies beside that folder, or if both were given as
    relative paths. Any other belongs to the machine more than to the project, and stays absolute.
    """
    out = run.config.out
    typed = {Path(os.path.abspath(leaf)) for leaf in leaves(given) if not os.path.isabs(leaf)}  # noqa: PTH100, PTH117
    if "out" in given and out not in typed:
        typed.clear()

    def travelling(path: Path) -> str:
        return os.path.relpath(path, out) if path in typed or path.is_relative_to(out.parent) else str(path)

    settings = run.config.model_dump() | {"paths_from": paths_from}
    settings["catalogue"] = run.config.catalogue.model_dump(exclude_defaults=True)
    for entry in own_datasets(settings):
        entry.setdefault("multi_label", None)
    settings = map_paths(_with_encoder_folder(settings, Path()), travelling)
    return HEADER + yaml.safe_dump(settings, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110)


def save_config(run: Run, given: Values, *, replace: bool = True) -> None:
    """Without `replace`, the config of the last complete results stays until there are new ones."""
    if replace or not (run.config.out / "config.yaml").exists():
        publish(run.config.out, Path("config.yaml"), config_text(run, given).encode())


def anchored(merged: Values, config_files: Iterable[Path]) -> Values:
    """Snakemake's merged config, with the paths that came from a file with `paths_from` made absolute."""
    for file in config_files:
        written = yaml.safe_load(file.read_text(encoding="utf-8")) or {}
        if is_unedited(file.parent, Path(file.name)):
            merged = without_default_model(with_one_label_unless_said(merged, written), written)
        if written.get("paths_from") is not None:
            base = (file.parent / str(written["paths_from"])).resolve()
            absolute = _with_encoder_folder(parse_config(written, base).model_dump(), base)
            merged = _where_unchanged(merged, written, map_paths(absolute, str))
        elif (old := Path(written.get("out") or "")).is_absolute() and is_unedited(file.parent, Path(file.name)):
            merged = _where_unchanged(merged, written, moved(parse_config(written).model_dump(), old, file.parent))
    return merged


def _with_encoder_folder(settings: Values, base: Path) -> Values:
    def located(encoder: str) -> str | Path:
        return (base / Path(encoder).expanduser()).resolve() if is_folder_name(encoder) else encoder

    def with_located(name: str) -> str:
        model, colon, encoder = name.partition(":")
        return f"{model}{colon}{encoder and located(encoder)}"

    models = {
        "model": settings["model"] and with_located(settings["model"]),
        "compare": list(map(with_located, settings["compare"])),
    }
    return settings | models | {"encoder": located(settings["encoder"])}


def _where_unchanged(merged: Any, written: Any, wanted: Any) -> Any:
    """A value that a later file or `--config` has replaced is left as it is."""
    if isinstance(merged, dict) and isinstance(written, dict):
        shared = [key for key in merged if key in written and key in wanted]
        return merged | {key: _where_unchanged(merged[key], written[key], wanted[key]) for key in shared}
    return wanted if merged == written else merged
