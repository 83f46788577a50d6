"""The public Python API."""

import json
import textwrap
import warnings
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from corpuscope.audit.config import DatasetEntry
from corpuscope.audit.data.labels.label_count import read_as_found
from corpuscope.audit.data.read.labelled import read_in_memory, read_labelled
from corpuscope.audit.data.read.model import SHOWN, Choices, Example
from corpuscope.audit.documents.files import is_whole, named_files
from corpuscope.audit.documents.sentences import checked_language
from corpuscope.audit.prediction.labeller import Labeller, without_classes
from corpuscope.audit.prediction.new_texts import Cutter, labelled_documents, labelled_rows, row_notes, users_rows
from corpuscope.cli.auditing import QUICK, start_audit
from corpuscope.cli.runner import available_cores
from corpuscope.core.errors import InputError
from corpuscope.core.files.source import SourceFile
from corpuscope.core.output.editable import publish
from corpuscope.core.output.outputs import FORMAT_VERSION
from corpuscope.core.storage.privacy import PRIVATE
from corpuscope.core.write.csv_table import read_csv
from corpuscope.plan.claim import claimed
from corpuscope.plan.config import parse_config
from corpuscope.screening.records.exports import read_record_files

File = str | PathLike[str]


def _paths(files: File | Iterable[File]) -> list[Path]:
    return [Path(files)] if isinstance(files, str | PathLike) else [Path(file) for file in files]


def _as_file(frame: pd.DataFrame) -> bytes:
    """As JSON Lines, which keeps lists and columns of mixed types. An index counts as a column if it has a name."""
    named = [name for name in frame.index.names if name is not None and name not in frame]
    frame = frame.reset_index(named) if named else frame
    if frame.columns.has_duplicates:
        raise InputError(
            f"DataFrame: two columns are called {frame.columns[frame.columns.duplicated()][0]!r}. Rename one."
        )
    return frame.to_json(
        orient="records", lines=True, double_precision=15, date_format="iso", default_handler=str
    ).encode()


def read_dataset(
    files: File | Iterable[File] | pd.DataFrame,
    *,
    text: str | None = None,
    label: str | None = None,
    document: str | None = None,
    id: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    missing: str | Iterable[str] = (),
    multi_label: bool | None = None,
    files_are: Literal["auto", "annotators", "parts"] = "auto",
    vote: Literal["majority", "weighted"] = "majority",
    pending: Literal["count", "ignore"] | None = None,
    order: str | None = None,
    machines: Iterable[str] = (),
    spans_of: File | None = None,
    outside: str | None = None,
    language: str | None = None,
) -> pd.DataFrame:
    """Labelled text as `corpuscope audit` reads it, with the columns id, document, text and label.

    Unlabelled rows come last, with the label "". `attrs["skipped"]` and `attrs["notes"]` account for the rest.
    """
    unlabelled = (missing,) if isinstance(missing, str) else tuple(map(str, missing))
    choices = Choices(
        text,
        label,
        document,
        id,
        sheet,
        encoding,
        unlabelled,
        multi_label=multi_label,
        files_are=files_are,
        vote=vote,
        pending=pending,
        order=order,
        machines=tuple(machines),
        spans_of=tuple(_paths(spans_of or ())),
        outside=outside,
        language=language,
    )
    if isinstance(files, pd.DataFrame):
        dataset = read_as_found(partial(read_in_memory, SourceFile("DataFrame", _as_file(files))), choices)
    else:
        dataset = read_as_found(partial(read_labelled, _paths(files)), choices)
    frame = pd.DataFrame(dataset.rows + dataset.pool, columns=Example._fields)[SHOWN]
    frame.attrs = {"skipped": [asdict(entry) for entry in dataset.skipped], "notes": dataset.notes}
    return frame


def read_records(
    files: File | Iterable[File], *, sheet: str | None = None, encoding: str | None = None
) -> pd.DataFrame:
    """Bibliographic exports as `corpuscope screen` reads them, one row for each record, duplicates included."""
    read = read_record_files(_paths(files), sheet, encoding)
    frame = pd.DataFrame({"file": file.name} | vars(record) for file in read for record in file.records)
    frame.attrs = {"skipped": [asdict(entry) for file in read for entry in file.skipped]}
    frame.attrs["notes"] = [note for file in read for note in file.notes]
    return frame


@dataclass(frozen=True, repr=False)
class Results:
    """A finished run. `results["bva"]["overall"]` is a DataFrame."""

    summary: dict[str, Any]
    tables: dict[str, dict[str, pd.DataFrame]]

    def __getitem__(self, name: str) -> dict[str, pd.DataFrame]:
        return self.tables[name]

    def __repr__(self) -> str:
        lines = ["corpuscope results"]
        for name, facts in (self.summary["datasets"] | self.summary["collections"]).items():
            lines += [name, *(f"  {answer['question']} {answer['headline']}" for answer in facts["answers"])]
            lines += textwrap.wrap(
                f"Tables: {', '.join(self.tables[name])}", 100, initial_indent="  ", subsequent_indent="    "
            )
        return "\n".join(lines)


def load_run(out: File = "results") -> Results:
    """Load the tables that the run's summary lists. Files left by earlier runs are not among them."""
    folder = Path(out)
    try:
        summary = json.loads((folder / "summary.json").read_text(encoding="utf-8"))
        if summary["format_version"] > FORMAT_VERSION:
            raise InputError(f"{folder}: written by a newer corpuscope. Upgrade to open it.")
        tables = {}
        for name, facts in (summary["datasets"] | summary["collections"]).items():
            files = {table: f"{table}.csv" for table in facts["tables"]}
            files |= {key.removesuffix("_csv"): file for key, file in facts["sheets"].items() if key.endswith("_csv")}
            tables[name] = {table: read_csv(folder / name / file) for table, file in files.items()}
    except (OSError, ValueError, KeyError) as error:
        raise InputError(f"{folder}: not a finished run ({error}). Run the workflow to its end.") from None
    return Results(summary, tables)


def run_audit(
    data: File | Iterable[File] | pd.DataFrame,
    *,
    name: str = "data",
    out: File = "results",
    quick: bool = False,
    cores: int | None = None,
    **settings: Any,
) -> Results:
    """Run `corpuscope audit`, and load its results. `settings` are keys of the config, or of a data set in it.

    A DataFrame is saved as `NAME.input.jsonl` in the output folder, so that the saved config repeats the run.
    """

    # `split` is a column of the data set, and as a mapping the settings of that study.
    own = [key for key, value in settings.items() if key in DatasetEntry.model_fields and not isinstance(value, dict)]
    entry = {key: settings.pop(key) for key in own}
    settings = {"out": Path(out)} | (QUICK if quick else {}) | settings
    if not isinstance(data, pd.DataFrame):
        start_audit(name, entry | {"files": _paths(data)}, settings, cores)
        return load_run(out)
    parse_config(settings | {"datasets": [name]})  # the name is about to become a path
    with claimed(Path(out), PRIVATE):  # nobody else could read the DataFrame
        file = Path(out) / publish(Path(out), Path(f"{name}.input.jsonl"), _as_file(data), umask=PRIVATE)
        start_audit(name, entry | {"files": [file]}, settings, cores)
        return load_run(out)


def predict(
    results: File,
    data: File | Iterable[File] | pd.DataFrame,
    *,
    whole: bool = False,
    language: str | None = None,
    vectors: File | Iterable[File] = (),
    encoder: str | None = None,
    **columns: str,
) -> pd.DataFrame:
    """The table that `corpuscope predict` writes. `columns` are text, document, id, order, sheet and encoding.

    `attrs["notes"]` has what the command prints. Whatever got no prediction is also warned of.
    """
    labeller = Labeller(Path(results), encoder, available_cores())
    choices, paths = Choices(**columns, keep_cells=True), [] if isinstance(data, pd.DataFrame) else _paths(data)  # type: ignore[arg-type]
    if is_whole(paths, whole or bool(labeller.about.splitter)):
        cutter = Cutter(named_files(paths), choices.encoding, checked_language(language or labeller.about.splitter))
        frame = pd.concat(
            [without_classes(rows) for rows, _ in labelled_documents(labeller, cutter)], ignore_index=True
        )
        notes = [*cutter.notes, *(f"{entry.file} was left out: {entry.reason}" for entry in cutter.left_out)]
    else:
        if isinstance(data, pd.DataFrame):
            dataset = read_in_memory(SourceFile("DataFrame", _as_file(data)), choices, labelled=False)
        else:
            dataset = read_labelled([], choices, paths)
        found = without_classes(labelled_rows(labeller, dataset, _paths(vectors)))
        frame, notes = users_rows(labeller, dataset, found), row_notes(dataset)
    if notes:
        warnings.warn(" ".join(notes[:20]), stacklevel=2)
    frame.attrs = {"notes": [*notes, *labeller.account()]}
    return frame
