"""From the files and folders that the user names to a reading of each table or set of documents in them."""

from collections.abc import Sequence
from pathlib import Path

from corpuscope.audit.data.formats import folder, tabular
from corpuscope.audit.data.formats.tools import stored_tasks
from corpuscope.audit.data.read.columns import NO_COLUMN
from corpuscope.audit.data.read.model import Choices, FileReading
from corpuscope.audit.documents import readings as whole
from corpuscope.audit.documents.files import is_whole, named_files
from corpuscope.audit.documents.spans import beside
from corpuscope.core.files.source import Skipped, SourceFile, open_all
from corpuscope.core.storage.files import visible_files
from corpuscope.core.tables import saved_dataset
from corpuscope.core.tables.table import Table


def readings_of(paths: Sequence[Path], choices: Choices, *, labelled: bool, numbered_alone: bool) -> list[FileReading]:
    """`numbered_alone` says that no other files are read beside these, so a row's number can be its id."""
    if labelled and (brat := beside.brat_files(paths)):
        return whole.as_sentences(whole.brat_spans(brat, choices), choices)
    if not labelled and paths and is_whole(paths, choices.whole):
        return whole.as_sentences([whole.unlabelled_documents(named_files(paths), paths[0].name, choices)], choices)
    folders = [path for path in paths if path.is_dir()]
    readings: list[FileReading] = []
    tables: list[SourceFile | Table] = []
    skipped: list[Skipped] = []
    for path in folders:
        if saved_dataset.is_saved_dataset(path):
            tables += _gathered(path.name, _saved_files(path))
            continue
        prefix = f"{path.name}/" if len(folders) > 1 or (labelled and not numbered_alone) else ""
        documents, others = folder.open_folder(path, prefix, choices.encoding)
        skipped += others
        if folder.is_json(documents[0]):
            tables += _gathered(path.name, documents)
        else:
            readings.append(_documents(path.name, documents, choices, labelled=labelled))
    sources = open_all([path for path in paths if not path.is_dir()], choices.encoding)
    if not choices.text and _are_documents(sources, labelled=labelled):
        readings.append(_documents(f"{len(sources)} .txt files", sources, choices, labelled=labelled))
    else:
        tables += _gathered(", ".join(source.name for source in sources[:3]), sources)
    readings += _from_tables(tables, choices, labelled=labelled, numbered_alone=numbered_alone)
    if skipped:
        readings[0].skipped += skipped
    return readings


def _from_tables(
    sources: list[SourceFile | Table], choices: Choices, *, labelled: bool, numbered_alone: bool
) -> list[FileReading]:
    are_spans = labelled and bool(choices.spans_of)
    tables = [tabular.table_of(source, choices, beside.HEADER if are_spans else set()) for source in sources]
    if labelled and (spans := (whole.table_spans if are_spans else whole.exported_spans)(tables, choices)):
        return whole.as_sentences(spans, choices)
    alone = numbered_alone and len(tables) == 1
    return [
        tabular.read(table, choices, labelled=labelled, id_prefix="" if alone else f"{table.name}:") for table in tables
    ]


def _saved_files(saved: Path) -> list[SourceFile]:
    files = [file for file in visible_files(saved) if not file.name.startswith("cache-")]
    return [SourceFile.open(file, Path(saved.name, file.relative_to(saved)).as_posix()) for file in files]


def _gathered(name: str, sources: list[SourceFile]) -> list[SourceFile | Table]:
    """Files that are pieces of one export become one table."""
    saved, sources = saved_dataset.gathered(name, sources)
    stored, sources = stored_tasks.gathered(name, sources)
    return [*saved, *stored, *sources]


def _are_documents(sources: list[SourceFile], *, labelled: bool) -> bool:
    return all(source.bare_name.suffix == ".txt" for source in sources) and any(
        folder.is_headerless_document(source) or (not labelled and folder.is_numbered_document(source))
        for source in sources
    )


def _documents(name: str, sources: list[SourceFile], choices: Choices, *, labelled: bool) -> FileReading:
    reading = folder.read_documents(name, sources, labelled=labelled)
    if choices.document == NO_COLUMN:
        reading.chosen["document"] = None
        reading.annotations = [annotation._replace(document=None) for annotation in reading.annotations]
    return reading
