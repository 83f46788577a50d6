"""Settings that the data calls for, and that change the jobs.

Jobs are laid out before the data is read. So the command line makes these settings and saves them in the config, and
a config written by hand that lacks one is refused.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import yaml

from corpuscope.audit.config import DatasetEntry
from corpuscope.audit.data.read.model import Dataset
from corpuscope.audit.data.read.sides import BY_FILE
from corpuscope.audit.data.splits import grouping, split_signs
from corpuscope.audit.data.votes.machines import marked_as_machines
from corpuscope.core.errors import InputError, listing, quoted
from corpuscope.core.tables.table import cell_text


class ImpliedSetting(NamedTuple):
    key: str  # of the data set's entry
    value: Any
    reason: str  # a clause, such as "the column 'part' holds train and test rows"
    declined: Any  # the value that says no


@dataclass(frozen=True)
class DeclaredData:
    """A data set, read with `keep_cells`, and the entry that it was read by."""

    entry: DatasetEntry
    dataset: Dataset

    @property
    def name(self) -> str:
        return self.entry.files[0].name

    @cached_property
    def unused(self) -> dict[str, list[str]]:
        """For each column that has no role, or only gives the ids, its cell in each labelled row."""
        used = {column for file in self.dataset.files for role, column in file["chosen"].items() if role != "id"}
        written = {order: row for row, order in reversed(self.dataset.written)}
        rows = [written[row.order] for row in self.dataset.rows if row.order in written]
        used.update(column for row in rows for column in row.label_columns)
        columns = dict.fromkeys(c for file in self.dataset.files for c in file["columns"] if c not in used)
        if len(rows) < len(self.dataset.rows):
            return {}
        return {column: [_plain(row.cells.get(column)) for row in rows] for column in columns}


def _plain(cell: Any) -> str:
    return "" if isinstance(cell, list | dict | bytes) else cell_text(cell)


def _own_split(data: DeclaredData) -> ImpliedSetting | None:
    if data.entry.split or data.entry.test or data.entry.folds_from:
        return None
    if files := split_signs.held_out_files(data.dataset):
        return ImpliedSetting("split", BY_FILE, f"the names of the files hold out {listing(files, 3)}", "none")
    if column := split_signs.split_column(data.name, data.unused):
        return ImpliedSetting("split", column, f"the column {quoted(column)} sets training rows apart", "none")
    return None


def _machines(data: DeclaredData) -> ImpliedSetting | None:
    found = [] if data.entry.machines else marked_as_machines(data.dataset)
    return ImpliedSetting("machines", found, "a column marks those annotators as machines", ["none"]) if found else None


# Each returns None once its key is given, and raises InputError where the data is ambiguous.
FINDERS = (_own_split, _machines)


def implied_setting(entry: DatasetEntry, dataset: Dataset) -> ImpliedSetting | None:
    """The first one that the entry lacks. The data must be read again under it before the next is sought."""
    data = DeclaredData(entry, dataset)
    if found := next(filter(None, (finder(data) for finder in FINDERS)), None):
        return found
    if entry.document is None and not dataset.documents:
        grouping.refuse_hidden_documents(data.name, dataset.rows, data.unused)
    return None


def key_and_value(key: str, value: Any) -> str:
    return yaml.safe_dump({key: value}, allow_unicode=True, default_flow_style=True, width=1000).strip()[1:-1]


def refuse_implied(name: str, entry: DatasetEntry, dataset: Dataset) -> None:
    if found := implied_setting(entry, dataset):
        raise InputError(
            f"{name}: {found.reason}. Add `{key_and_value(found.key, found.value)}` to the data set in the config, "
            f"or else `{key_and_value(found.key, found.declined)}`."
        )
