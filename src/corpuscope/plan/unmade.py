"""The refusal of a config that lacks a setting which the command line would have made from the data."""

from collections.abc import Collection, Iterable
from pathlib import Path

from corpuscope.core.output.folder import WORK
from corpuscope.core.output.seals import is_unedited
from corpuscope.models.encoders.language import refuse_foreign
from corpuscope.plan.recipes import recipe_file
from corpuscope.plan.run import Run
from corpuscope.screening.records.exports import read_record_files


def unmade_checks(written: Collection[str], config_files: Iterable[Path]) -> list[str]:
    """`written` are the keys that the user gave. A config that a run saved, and nobody edited, repeats that run."""
    # The command line's own waits in the work folder.
    if any(file.parent.name == WORK or is_unedited(file.parent, Path(file.name)) for file in config_files):
        return []
    return ["settings", *["language"] * ("catalogue" in written and "encoder" not in written)]


def refuse_unmade_settings(run: Run, names: Iterable[str], checks: Collection[str]) -> None:
    """The jobs make the same checks, but only after other work has begun."""
    for name in names if checks else ():
        # A recipe is written after this check, so its files have passed.
        if name in run.datasets and not (run.config.out / WORK / recipe_file(run, name, "describe")).exists():
            _check_dataset(run, name, checks)
        elif name in run.collections and "language" in checks:
            refuse_foreign(name, texts_to_embed(run, name), run.config.encoder)


def texts_to_embed(run: Run, collection: str) -> list[str]:
    entry = run.collections[collection].entry
    if not run.ranks_with_encoder:
        return []
    paths = dict.fromkeys(entry.history + entry.included + entry.excluded + entry.background + entry.candidates)
    files = read_record_files(list(paths), entry.sheet, entry.encoding)
    return [f"{record.title} {record.abstract}" for file in files for record in file.records]


def _check_dataset(run: Run, name: str, checks: Collection[str]) -> None:
    # pandas would slow every start of Snakemake.
    from corpuscope.audit.data.implied import refuse_implied
    from corpuscope.audit.data.read.declared import read_uncorrected

    entry = run.datasets[name].entry
    if entry.files and name in run.config.catalogue.datasets:
        dataset = read_uncorrected(entry, keep_cells=True)
        refuse_implied(name, entry, dataset)
        if "language" in checks and not entry.vectors:
            refuse_foreign(name, [row.text for row in dataset.rows], run.config.encoder)
