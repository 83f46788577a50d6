"""What is checked before any job starts, and before anything is written."""

import os
from pathlib import Path

from corpuscope.core.errors import InputError, quoted, require_tensorflow
from corpuscope.core.output.folder import foreign_work_files
from corpuscope.core.output.ownership import refuse_foreign
from corpuscope.core.output.published import TOP_FILES
from corpuscope.plan.run import Run


def planned_files(run: Run) -> list[Path]:
    """What the run will publish, apart from the figures and the sheets, whose names are settled at its end."""
    return [
        *TOP_FILES,
        *(Path(n, file) for n in run.items for file, at in run.sources(n).items() if at.parts[1] != "sheets"),
    ]


def check(run: Run) -> None:
    config = run.config
    if not run.items:
        raise InputError("config: `datasets` and `collections` are both empty. Name at least one.")
    if both := run.datasets.keys() & run.collections.keys():
        raise InputError(f"config: {quoted(min(both))} names a data set and a collection. Rename one.")
    if run.datasets and not set(config.studies) - {"history"}:
        raise InputError("config: `studies` names no study of a data set. Add one, such as `split`.")
    if run.mirror and not run.mirror.is_dir():
        raise InputError(f"The mirror {run.mirror} is not a folder. Correct `mirror` or CORPUSCOPE_MIRROR.")
    if config.out.exists() and not config.out.is_dir():
        raise InputError(f"{config.out} is a file. Choose a folder for the output.")
    run.name_encoders()
    planned = planned_files(run)
    for item in run.items.values():
        for file in item.files:
            _refuse_to_overwrite(run, file, planned)
    refuse_foreign(config.out, planned, also=foreign_work_files(config.out, run.items))


def check_installed(run: Run) -> None:
    """`make example` leaves TensorFlow out. Conda jobs bring their own."""
    run.name_encoders()
    if run.datasets and run.config.network.trainer == "keras":
        require_tensorflow("The Keras trainer", "trainer: compiled")
    for key in run.encoders:
        run.encoder(key).check_installed()


def check_inputs(run: Run) -> None:
    files = [
        *(file for item in run.items.values() for file in item.files),
        *(e.file for e in run.config.estimators.values()),
    ]
    for file in (file for file in files if not run.is_made(file)):
        if not file.exists():
            raise InputError(f"{file}: no such file. Check the path.")
        if not os.access(file, os.R_OK):
            raise InputError(f"{file}: Permission denied. Make it readable.")


def _refuse_to_overwrite(run: Run, file: Path, planned: list[Path]) -> None:
    out = run.config.out
    if file in [out / path for path in planned] or any((out / name).is_relative_to(file) for name in run.items):
        raise InputError(f"{file}: the run would write over this input. Move it, or choose another output folder.")
