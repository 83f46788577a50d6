"""Labelled text, from one file or several."""

from collections.abc import Sequence
from pathlib import Path

from corpuscope.read.labelled import tabular
from corpuscope.read.labelled.consolidate import consolidate
from corpuscope.read.labelled.folder import is_headerless_document, read_documents, read_folder
from corpuscope.read.labelled.model import Choices, Dataset, FileReading
from corpuscope.read.source import open_all


def read_labelled(paths: Sequence[Path], choices: Choices, pool: Sequence[Path] = ()) -> Dataset:
    """`pool` names files of further texts. Any labels in them are not read."""
    return consolidate(_read(paths, choices, labelled=True) + _read(pool, choices, labelled=False))


def _read(paths: Sequence[Path], choices: Choices, *, labelled: bool) -> list[FileReading]:
    folders = [path for path in paths if path.is_dir()]
    readings = [read_folder(folder, f"{folder.name}/" if len(folders) > 1 else "") for folder in folders]
    sources = open_all([path for path in paths if not path.is_dir()])
    if not choices.text and any(map(is_headerless_document, sources)) and all(s.name.endswith(".txt") for s in sources):
        readings.append(read_documents(f"{len(sources)} .txt files", sources))
        sources = []
    for source in sources:
        prefix = "" if labelled and len(sources) == 1 else f"{source.name}:"
        readings.append(tabular.read(source, choices, labelled=labelled, id_prefix=prefix))
    if not labelled:
        for reading in readings:
            reading.annotations = [annotation._replace(labels=()) for annotation in reading.annotations]
    return readings
