"""Read a predicted file and its checked sample, and refuse a sample that is not the random one."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from corpuscope.audit.data.labels.corrections import labels_meant
from corpuscope.audit.data.read.by_id import texts_of
from corpuscope.audit.data.read.model import JOIN, NO_LABEL
from corpuscope.audit.data.read.vectors import number
from corpuscope.audit.prediction.labeller import OF_CLASS
from corpuscope.audit.prediction.sample import LOT
from corpuscope.core.errors import InputError, listing, quoted
from corpuscope.core.files.source import SourceFile
from corpuscope.core.spelling import label_key
from corpuscope.core.tables import read_table
from corpuscope.core.tables.table import Table

MAX_GROUPS = 100


class Predicted(NamedTuple):
    name: str
    rows: pd.DataFrame  # `lot`, `id`, `predicted` and `group`, in the order of the lots
    classes: list[str]
    probabilities: np.ndarray
    multi_label: bool

    @property
    def marks(self) -> np.ndarray:
        """(rows, classes): what was predicted."""
        codes, names = pd.factorize(self.rows.predicted)
        return np.array(
            [
                [f"{JOIN}{c}{JOIN}" in f"{JOIN}{name}{JOIN}" if self.multi_label else c == name for c in self.classes]
                for name in names
            ]
        )[codes]


def _ours(table: Table, name: str) -> str | None:
    """Where the user had a column of that name, ours got a number."""
    return next((c for c in reversed(table.columns) if c.rstrip("0123456789").removesuffix("_") == name), None)


def read_predicted(file: Path, by: str | None) -> Predicted:
    table = read_table(SourceFile.open(file), {LOT, "predicted", "probability"})
    of_classes = [column for column in table.columns if column.startswith(OF_CLASS)]
    if not (of_classes and _ours(table, LOT) and _ours(table, "predicted")):
        raise InputError(
            f"{table.name}: no random sample was drawn from it. Run `corpuscope predict` with --sample 200."
        )
    columns = {LOT: _ours(table, LOT), "predicted": _ours(table, "predicted"), "group": by and table.find(by)}
    rows = pd.DataFrame({role: texts_of(table, column) for role, column in (columns | {"id": "id"}).items()})
    rows = rows[(rows[LOT] != "") | (rows.predicted != "")].sort_values(LOT)
    probabilities = np.array([[number(table.rows[row].cells[c]) for c in of_classes] for row in rows.index])
    if (
        rows.empty
        or (wrong := (rows[LOT] == "") | rows[LOT].duplicated() | ~np.isfinite(probabilities).all(axis=1)).any()
    ):
        place = table.rows[wrong.idxmax()].place if len(rows) else "all rows"
        raise InputError(
            f"{table.name}, {place}: a copied row, or one without its lot or probabilities. Predict again."
        )
    if by:
        rows["group"] = rows.group.replace("", "(empty)")
    if rows.group.nunique() > MAX_GROUPS:
        raise InputError(f"{table.name}: {quoted(by)} has more than {MAX_GROUPS} values. Give --by a coarser column.")
    several = bool(np.abs(probabilities.sum(axis=1) - 1).max() > 0.02 + 0.005 * len(of_classes))
    classes = [column.removeprefix(OF_CLASS) for column in of_classes]
    return Predicted(table.name, rows.reset_index(drop=True), classes, probabilities, several)


def read_checked(files: Sequence[Path], predicted: Predicted) -> np.ndarray:
    """(checked rows, classes) booleans, for the first rows of `predicted`."""
    names, given = {label_key(name): name for name in predicted.classes}, dict[int, tuple[str, ...]]()
    for file in files:
        table = read_table(SourceFile.open(file), {LOT, "id", "label"})
        key = LOT if LOT in table.columns or not predicted.rows.id.is_unique else "id"
        rank = {value: place for place, value in enumerate(predicted.rows[key])}
        keys, labels = texts_of(table, table.find(key)), texts_of(table, table.find("label"))
        for (place, _), value, label in zip(table.rows, keys, labels, strict=True):
            if not label:
                continue
            if value not in rank:
                raise InputError(
                    f"{table.name}, {place}: this row is not in {predicted.name}, so the sample was drawn from other "
                    "texts, or with another seed. Use the two files of one `corpuscope predict`."
                )
            if (meant := labels_meant(label, names, several=predicted.multi_label)) is None:
                choices = predicted.classes + [NO_LABEL] * predicted.multi_label
                raise InputError(f"{table.name}, {place}: {quoted(label)} is not a class. Use {listing(choices, 30)}.")
            if given.setdefault(rank[value], meant) != meant:
                raise InputError(f"{table.name}, {place}: this row was checked before, with another label. Keep one.")
    _refuse_unless_random(files[0].name, sorted(given), predicted)
    return np.array([[name in given[row] for name in predicted.classes] for row in range(len(given))])


def _refuse_unless_random(name: str, ranks: list[int], predicted: Predicted) -> None:
    if not ranks:
        raise InputError(f"{name}: no row has a label. Fill in the column `label`, from the top.")
    if skipped := sorted(set(range(ranks[-1])) - set(ranks)):
        why = (
            f"it skips {len(skipped):,} of the rows that were drawn, first the lot {predicted.rows[LOT][skipped[0]]}"
            if len(skipped) < len(ranks)
            else f"its rows are not those that were drawn from {predicted.name}"
        )
        raise InputError(
            f"{name}: this is not the random sample: {why}. Rows that were chosen or passed over bias the shares. "
            "Label the rows of the `_to_check` file from the top, without gaps."
        )
