"""A data set as a config declares it."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from corpuscope.audit.config import DatasetEntry
from corpuscope.audit.data.formats.published import READERS
from corpuscope.audit.data.labels.corrections import admit, read_corrections
from corpuscope.audit.data.labels.missing import missing_labels
from corpuscope.audit.data.read.columns import NO_COLUMN
from corpuscope.audit.data.read.labelled import read_labelled
from corpuscope.audit.data.read.model import SHOWN, Choices, Dataset, Example, Written


def read_declared(
    entry: DatasetEntry, published: str = "", downloads: list[Path] | None = None, *, keep_cells: bool = False
) -> tuple[Dataset, dict[Example, str], list[str]]:
    """The data set, its corrections, and warnings about corrections that do not apply."""
    choices = Choices.of(dict(entry, keep_cells=keep_cells))
    dataset = read_labelled(entry.files, choices, entry.pool, entry.test)
    if published:
        dataset = _with_published(dataset, READERS[published](downloads or []), choices)
    corrections, warnings = read_corrections(entry.corrections, dataset, entry.encoding)
    return dataset, admit(dataset, corrections), warnings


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
