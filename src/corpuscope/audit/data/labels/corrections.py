"""Corrections from a saved review workbook, or from any table with `id`, `text` and `corrected` columns."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from heapq import merge
from pathlib import Path

from corpuscope.audit.data.labels.multi_label import USUAL_NO_LABELS
from corpuscope.audit.data.labels.spelling import joined
from corpuscope.audit.data.read.model import NO_LABEL, TIED, Dataset, Example
from corpuscope.core.errors import InputError, listing, quoted
from corpuscope.core.files.source import open_all
from corpuscope.core.files.spreadsheet_text import comparable, unguard
from corpuscope.core.spelling import in_order, label_key
from corpuscope.core.tables import read_table
from corpuscope.core.tables.table import Table, cell_text

COLUMNS = {"id", "document", "text", "label", "corrected"}
# The reading page appends one such line for each thing that a person does.
LOG = ["time", "action", "annotator", "id", "document", "label", "corrected", "text", "event"]


def read_corrections(
    paths: Sequence[Path], dataset: Dataset, encoding: str | None = None
) -> tuple[dict[Example, str], list[str]]:
    """The new label of each corrected row, and a warning for each correction that was not applied."""
    by_text = defaultdict(list)
    for row in (*dataset.rows, *dataset.tied, *dataset.pool) if paths else ():
        by_text[comparable(row.text)].append(row)
    voted = {label for votes in dataset.votes.values() for vote in votes for label in vote.labels}
    names = {label_key(name): name for name in in_order({*dataset.classes, *voted})}
    corrections: dict[Example, str] = {}
    warnings = []
    tables = []
    for source in open_all(list(paths), encoding):
        tables.append(read_table(source, COLUMNS))
        warnings += source.notes if tables[-1].encoding else []
    logs = [table for table in tables if set(LOG) <= set(table.columns)]
    files = [[(f"{t.name}, {place}", entry) for place, entry in _entries(t)] for t in tables if t not in logs]
    logged = _standing(logs)
    for entries in [*files, logged]:  # a later file overrules an earlier one
        seen = dict[Example, str]()
        for where, entry in (each for each in entries if each[1]["corrected"]):
            labels = labels_meant(entry["corrected"], names, several=bool(dataset.sets))
            if labels is None:
                raise InputError(
                    f"{where}: {quoted(entry['corrected'])} is not a class. Choose from {listing(names.values())}."
                    + (f" Join several with a semicolon, or write {NO_LABEL}." if dataset.sets else "")
                )
            label = joined(labels)
            if dataset.sets:
                dataset.sets[label] = labels
            rows = _rows_meant(entry, by_text[comparable(entry["text"])])
            if not rows:
                warnings.append(
                    f"{where}: not applied, as the text of row {quoted(entry['id'])} has changed or is gone."
                )
            for row in rows:
                if entry["label"] and label_key(row.label) not in ("", label_key(entry["label"]), label_key(label)):
                    warnings.append(f"{where}: not applied, as the source now says {quoted(row.label)}.")
                elif seen.setdefault(row, label) != label:
                    raise InputError(f"{where}: row {quoted(row.id)} is corrected twice, differently. Keep one.")
        overruled = [row.id for row, label in seen.items() if corrections.get(row, label) != label]
        if overruled and entries is logged:
            warnings.append(f"The reading page's labels count where a file has others: rows {listing(overruled)}.")
        corrections |= seen
    return corrections, warnings


def _standing(logs: Sequence[Table]) -> list[tuple[str, dict[str, str]]]:
    """The last line on each row in the reading page's logs. After an undo, that has no label."""
    streams = [
        [
            (row.cells["time"], f"{log.name}, {place}", entry)
            for row, (place, entry) in zip(log.rows, _entries(log), strict=True)
        ]
        for log in logs
    ]
    lines = merge(*streams, key=lambda line: line[0])
    return list({(entry["id"], entry["document"], entry["text"]): (where, entry) for _, where, entry in lines}.values())


def labels_meant(cell: str, names: Mapping[str, str], *, several: bool) -> tuple[str, ...] | None:
    """None if the cell names no class. `names` holds the classes by their `label_key`."""
    if label_key(cell) in names:
        return (names[label_key(cell)],)
    if several and label_key(cell) in ("[]", *USUAL_NO_LABELS):
        return ()
    for mark in ";#|, " if several else "":
        keys = {label_key(part.strip("[]'\" ")) for part in cell.split(mark) if part.strip()}
        if keys and keys <= names.keys():
            return tuple(in_order(names[key] for key in keys))
    return None


def admit(dataset: Dataset, corrections: dict[Example, str]) -> dict[Example, str]:
    """Bring the tied and unlabelled rows that now have a label into the study. Returns the corrections by new row."""
    in_documents = bool(dataset.documents)

    def labelled(row: Example, label: str) -> Example:
        document = (row.document or row.id) if in_documents else ""
        return row if row.label else row._replace(label=label, document=document, split=row.split or "train")

    dataset.admitted = {row.order for row in corrections if not row.label}
    joining = [labelled(row, label) for row, label in corrections.items() if not row.label]
    dataset.rows = sorted(dataset.rows + joining, key=lambda row: row.order)
    ties = iter(dataset.tied)
    dataset.skipped = [s for s in dataset.skipped if s.reason != TIED or next(ties).order not in dataset.admitted]
    dataset.tied, dataset.pool = (
        [row for row in rows if row.order not in dataset.admitted] for rows in (dataset.tied, dataset.pool)
    )
    used = {name for label in dataset.sets or corrections.values() for name in dataset.sets.get(label, [label])}
    if used - set(dataset.classes):
        dataset.classes = in_order(used | set(dataset.classes))
    return {labelled(row, label): label for row, label in corrections.items()}


def _entries(table: Table) -> list[tuple[str, dict[str, str]]]:
    required = {name: table.find(name) for name in ("text", "corrected")}
    columns = {name: next(iter(table.named({name})), "") for name in COLUMNS} | required
    return [
        (place, {name: unguard(cell_text(cells.get(column))) for name, column in columns.items()})
        for place, cells in table.rows
    ]


def _rows_meant(entry: dict[str, str], same_text: list[Example]) -> list[Example]:
    """Ids made from row numbers shift when rows are added, so the text decides wherever it is unambiguous."""
    in_document = [
        row for row in same_text if not (entry["document"] and row.document) or row.document == entry["document"]
    ]
    labelled = [row for row in in_document if bool(row.label) == bool(entry["label"])] or in_document
    return [row for row in in_document if row.id == entry["id"]] or (labelled if len(labelled) == 1 else [])
