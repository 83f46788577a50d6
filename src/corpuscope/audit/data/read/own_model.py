"""The held-out predictions of the user's own model."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.data.labels.corrections import labels_meant
from corpuscope.audit.data.read.by_id import find_rows, key_columns, texts_of
from corpuscope.audit.data.read.vectors import number
from corpuscope.audit.data.votes.ties import is_tied
from corpuscope.core.errors import InputError, listing, quoted
from corpuscope.core.files.source import SourceFile
from corpuscope.core.spelling import label_key
from corpuscope.core.storage import store
from corpuscope.core.tables import read_table
from corpuscope.core.tables.table import Table

NAME = "yours"  # in the comparison
PREDICTED = (
    {"predicted", "prediction", "pred", "predictedlabel", "predlabel", "ypred", "predictions"},
    {"label", "labels"},
)
_PROBABILITY = re.compile(r"(?i)(?:p|prob|proba|probs|probability|probabilities|score|scores)[ _:.(](.+?)\)?")


class OwnPredictions(NamedTuple):
    """For every row of the corpus, of which only the `known` count."""

    known: np.ndarray
    predicted: np.ndarray
    probabilities: np.ndarray  # (rows, classes), NaN where the file has none


def read_own_predictions(files: Sequence[Path], rows: pd.DataFrame, about: CorpusFacts) -> OwnPredictions:
    """Several files are parts of one model's predictions, such as its folds."""
    keys, predicted, probabilities = zip(*(_read(file, about) for file in files), strict=True)
    name = ", ".join(file.name for file in files)
    tested, tied = rows.fold.to_numpy() >= 0, is_tied(rows)
    found = find_rows(name, pd.concat(keys, ignore_index=True), rows, needed=tested & ~tied)
    if len(lacking := rows.id[tested & (found < 0)]):
        raise InputError(
            f"{name}: {len(lacking):,} texts on which the annotators tied are missing, with the ids "
            f"{listing(lacking, 3)}. Add your predictions for them, since every model is tested on them too."
        )
    return OwnPredictions(found >= 0, np.concatenate(predicted)[found], np.concatenate(probabilities)[found])


def _read(file: Path, about: CorpusFacts) -> tuple[pd.DataFrame, np.ndarray, np.ndarray]:
    table = read_table(SourceFile.open(file), {"id", *PREDICTED[0]})
    id, document = key_columns(table.name, table.columns)
    keys = pd.DataFrame({"id": texts_of(table, id), "document": texts_of(table, document)}, dtype="str")
    probabilities = _probabilities(table, about)
    # Beside probabilities, a column called `label` is the true one.
    named = table.named(PREDICTED[0]) or ([] if probabilities is not None else table.named(PREDICTED[1]))
    if named:
        predicted = _predicted(table, named[0], about)
    elif probabilities is not None:
        predicted = about.kind.likeliest(probabilities)
    else:
        raise InputError(
            f"{table.name}: no predictions among {listing(table.columns)}. Add a column `predicted`, or one of "
            f"probabilities for each of {listing(about.classes)}."
        )
    return keys, predicted, np.full((len(keys), len(about.classes)), np.nan) if probabilities is None else probabilities


def _predicted(table: Table, column: str, about: CorpusFacts) -> np.ndarray:
    names, cells = {label_key(name): name for name in about.classes}, texts_of(table, column)
    marks = {}
    for cell in dict.fromkeys(cells):
        labels = () if about.multi_label and not cell else labels_meant(cell, names, several=about.multi_label)
        if labels is None:
            raise InputError(
                f"{table.name}, {table.rows[cells.index(cell)].place}: {quoted(cell)} is not a class. "
                f"Use {listing(about.classes)}."
            )
        marks[cell] = [name in labels for name in about.classes]
    marked = np.array([marks[cell] for cell in cells], bool).reshape(-1, len(names))
    return about.kind.likeliest(marked)


def _probabilities(table: Table, about: CorpusFacts) -> np.ndarray | None:
    prefixed = {label_key(found[1]): c for c in table.columns if (found := _PROBABILITY.fullmatch(c))}
    columns, keys = (
        {label_key(column): column for column in table.columns} | prefixed,
        list(map(label_key, about.classes)),
    )
    if not any(key in columns for key in keys):
        return None
    lacking = [name for name, key in zip(about.classes, keys, strict=True) if key not in columns]
    unknown = [column for key, column in prefixed.items() if key not in keys] if prefixed.keys() & set(keys) else []
    if unknown:
        raise InputError(f"{table.name}: {listing(unknown)} names no class. Use {listing(about.classes)}.")
    if lacking:
        raise InputError(f"{table.name}: no probabilities for {listing(lacking)}. Add a column for each class.")
    values = np.array([[number(cells.get(columns[key])) for key in keys] for _, cells in table.rows]).reshape(
        -1, len(keys)
    )
    wrong = ~((values >= 0) & (values <= 1 + 1e-6)).all(axis=1)
    if not about.multi_label:
        wrong |= abs(values.sum(axis=1) - 1) > 0.02 + 0.005 * len(keys)  # room for rounding to two places
    if wrong.any():
        rule = "lie between 0 and 1" + ("" if about.multi_label else f" and sum to 1 over {listing(about.classes)}")
        raise InputError(f"{table.name}, {table.rows[wrong.argmax()].place}: probabilities must {rule}. Mend them.")
    return values


def write_own_predictions(path: Path, found: OwnPredictions) -> None:
    columns = [
        store.integer_column(found.known),
        store.label_column(found.predicted),
        store.vector_column(found.probabilities),
    ]
    store.write_table(path, pa.Table.from_arrays(columns, names=list(found._fields)))


def stored_predictions(path: Path) -> OwnPredictions:
    table = store.read_table(path)[0]
    known, predicted = store.integers(table["known"]) > 0, store.labels(table["predicted"])
    return OwnPredictions(known, predicted, store.vectors(table["probabilities"]))
