"""The refusal of a config that lacks a setting which the command line would have made from the data."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

import yaml

from corpuscope.audit.data.read.declared import read_declared
from corpuscope.core.errors import InputError
from corpuscope.core.output.folder import WORK
from corpuscope.core.output.seals import is_unedited
from corpuscope.models.encoders import language
from corpuscope.plan.recipes import recipe_file
from corpuscope.plan.run import Run
from corpuscope.screening.records.exports import read_record_files


def refuse_unmade_settings(run: Run, written: Collection[str], config_files: Iterable[Path]) -> None:
    """`written` are the keys that the user gave. A config that a run saved, and nobody edited, repeats that run."""
    # The command line's own waits in the work folder.
    if any(file.parent.name == WORK or is_unedited(file.parent, Path(file.name)) for file in config_files):
        return
    needs_encoder = "catalogue" in written and "encoder" not in written
    for name, item in run.datasets.items():
        # A recipe is written after this check, so its files have passed.
        is_new = not (run.config.out / WORK / recipe_file(run, name, "describe")).exists()
        if item.entry.files and name in run.config.catalogue.datasets and (is_new or needs_encoder):
            _check_dataset(run, name, needs_encoder=needs_encoder and not item.entry.vectors)
    for name in run.collections if needs_encoder else ():
        _check_language(run, name, texts_to_embed(run, name))


def texts_to_embed(run: Run, collection: str) -> list[str]:
    entry = run.collections[collection].entry
    if not run.ranks_with_encoder:
        return []
    paths = dict.fromkeys(entry.history + entry.included + entry.excluded + entry.background + entry.candidates)
    files = read_record_files(list(paths), entry.sheet, entry.encoding)
    return [f"{record.title} {record.abstract}" for file in files for record in file.records]


def key_and_value(key: str, value: Any) -> str:
    return yaml.safe_dump({key: value}, allow_unicode=True, default_flow_style=True, width=1000).strip()[1:-1]


def _check_dataset(run: Run, name: str, *, needs_encoder: bool) -> None:
    from corpuscope.audit.data.implied import implied_setting  # pandas would slow every start of Snakemake

    entry = run.datasets[name].entry
    dataset = read_declared(entry, keep_cells=True)[0]
    if found := implied_setting(entry, dataset):
        raise InputError(
            f"{name}: {found.reason}. Add `{key_and_value(found.key, found.value)}` to the data set in the config, "
            f"or else `{key_and_value(found.key, found.declined)}`."
        )
    if needs_encoder:
        _check_language(run, name, [row.text for row in dataset.rows])


def _check_language(run: Run, name: str, texts: list[str]) -> None:
    if language.is_foreign(texts):
        raise InputError(
            f"{name}: the texts do not look English, and the config names no encoder. Add `encoder: multilingual`, "
            f"or `encoder: {run.config.encoder}` to keep the English one."
        )
