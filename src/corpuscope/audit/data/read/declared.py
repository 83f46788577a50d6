"""A data set as a config declares it."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from corpuscope.audit.config import DatasetEntry
from corpuscope.audit.data.formats.published import READERS
from corpuscope.audit.data.labels.corrections import Applied, admit, applied, class_names
from corpuscope.audit.data.labels.missing import missing_labels
from corpuscope.audit.data.labels.row_keys import RowIndex
from corpuscope.audit.data.labels.spelling import joined
from corpuscope.audit.data.read.columns import NO_COLUMN
from corpuscope.audit.data.read.labelled import read_labelled
from corpuscope.audit.data.read.model import SHOWN, Choices, Dataset, Example, Written
from corpuscope.journal.fold import State
from corpuscope.journal.reading import read_file


def read_uncorrected(
    entry: DatasetEntry, published: str = "", downloads: list[Path] | None = None, *, keep_cells: bool = False
) -> Dataset:
    choices = Choices.of(dict(entry, keep_cells=keep_cells))
    dataset = read_labelled(entry.files, choices, entry.pool, entry.test)
    return _with_published(dataset, READERS[published](downloads or []), choices) if published else dataset


def corrected(dataset: Dataset, state: State, index: RowIndex) -> tuple[dict[Example, str], Applied]:
    """The new label of each row that a person has judged. Those that had none join the data set's rows."""
    found = applied(state, index, class_names(dataset), several=bool(dataset.sets))
    if dataset.sets:
        dataset.sets |= {joined(labels): labels for labels in found.labels.values()}
    return admit(dataset, {row: joined(labels) for row, labels in found.labels.items()}), found


def with_journal(dataset: Dataset, snapshots: list[Path]) -> tuple[dict[Example, str], Applied]:
    index = RowIndex.of(dataset) if snapshots else RowIndex([], False)
    return corrected(dataset, State(index.place_of, [event for file in snapshots for event in read_file(file)]), index)


def _with_published(own: Dataset, published: Dataset, choices: Choices) -> Dataset:
    """`own` holds the user's pool, and the account of its files."""
    apart, after = choices.document == NO_COLUMN, len(published.rows)
    rows = [row._replace(order=n, document="" if apart else row.document) for n, row in enumerate(published.rows)]
    missing, notes = missing_labels(Counter(row.label for row in rows), choices.missing)
    pool = [row._replace(label="") for row in rows if row.label in missing]
    written = [(Written(dict(zip(SHOWN, row, strict=False)), ["label"]), row.order) for row in rows]
    return replace(
        own,
        rows=[row for row in rows if row.label not in missing],
        classes=[name for name in published.classes if name not in missing],
        pool=pool + [row._replace(order=after + row.order) for row in own.pool],
        notes=notes + own.notes,
        written=written + [(cells, after + order) for cells, order in own.written],
        rows_in_files=after,
    )
