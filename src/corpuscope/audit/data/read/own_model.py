"""The held-out predictions of the user's own model."""

import re
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.data.labels.corrections import labels_meant
from corpuscope.audit.data.read.by_id import find_rows, key_columns, texts_of
from corpuscope.audit.data.read.vectors import number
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
    no_class: np.ndarray = np.empty(0)  # the answer as it was written, where that is no class


def _read(file: Path, about: CorpusFacts) -> tuple[pd.DataFrame, np.ndarray, np.ndarray]:
    table = read_table(SourceFile.open(file), {"id", *PREDICTED[0]})
    id, document = key_columns(table.name, table.columns)
    keys = pd.DataFrame({"id": texts_of(table, id), "document": texts_of(table, document)}, dtype="str")
    keys["answer"], probabilities = "", _probabilities(table, about)
    # Beside probabilities, a column called `label` is the true one.
    named = table.named(PREDICTED[0]) or ([] if probabilities is not None else table.named(PREDICTED[1]))
    if named:
        predicted, keys["answer"] = _predicted(table, named[0], about)
    elif probabilities is not None:
        predicted = about.kind.likeliest(probabilities)
    else:
        raise InputError(
            f"{table.name}: no predictions among {listing(table.columns)}. Add a column `predicted`, or one of "
            f"probabilities for each of {listing(about.classes)}."
        )
    return keys, predicted, np.full((len(keys), len(about.classes)), np.nan) if probabilities is None else probabilities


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


def _predicted(table: Table, column: str, about: CorpusFacts) -> tuple[np.ndarray, list[str]]:
    """And the answers that are no class, such as refusals. They count as wrong."""
    names, cells = {label_key(name): name for name in about.classes}, texts_of(table, column)
    meant = {
        cell: () if about.multi_label and not cell else labels_meant(cell, names, several=about.multi_label)
        for cell in set(cells)
    }
    strange = [(cell or "(empty)") * (meant[cell] is None) for cell in cells]
    if 2 * sum(map(bool, strange)) > len(cells):
        first = next(row for row, cell in enumerate(strange) if cell)
        raise InputError(
            f"{table.name}, {table.rows[first].place}: {quoted(cells[first])} is not a class, nor are most "
            f"others. Use {listing(about.classes)}."
        )
    marked = np.array([[name in (meant[cell] or ()) for name in about.classes] for cell in cells], bool).reshape(
        -1, len(names)
    )
    return marked if about.multi_label else np.where(marked.any(axis=1), marked.argmax(axis=1), len(names)), strange


def read_own_predictions(
    files: Sequence[Path], names: Sequence[str], rows: pd.DataFrame, about: CorpusFacts
) -> dict[str, OwnPredictions]:
    """By the model's name. Several files of one name are parts of its predictions, such as its folds."""
    models, named = {}, list(zip_longest(files, names, fillvalue=NAME))
    for model in dict.fromkeys(name for _, name in named):
        own = [Path(file) for file, name in named if name == model]
        keys, predicted, probabilities = zip(*(_read(file, about) for file in own), strict=True)
        given, name = pd.concat(keys, ignore_index=True), ", ".join(file.name for file in own)
        found = find_rows(name, given, rows, needed=False)
        if not ((found >= 0) & (rows.fold >= 0)).any():
            raise InputError(
                f"{name}: none of its ids is that of a test row, such as "
                f"{listing(rows.id[rows.fold >= 0][:2])}. Use the data's ids."
            )
        answers = np.where(found >= 0, given.answer.to_numpy()[found], "")
        models[str(model)] = OwnPredictions(
            found >= 0, np.concatenate(predicted)[found], np.concatenate(probabilities)[found], answers
        )
    return models


def write_own_predictions(path: Path, models: Mapping[str, OwnPredictions]) -> None:
    known, predicted, probabilities, answers = map(np.concatenate, zip(*models.values(), strict=True))
    columns = [
        store.integer_column(known),
        store.label_column(predicted),
        store.vector_column(probabilities),
        pa.array(answers.tolist()),
    ]
    store.write_table(path, pa.Table.from_arrays(columns, names=list(OwnPredictions._fields)), {"models": list(models)})


def stored_predictions(paths: Sequence[Path]) -> dict[str, OwnPredictions]:
    if not paths:
        return {}
    table, facts = store.read_table(paths[0])
    columns = [
        store.integers(table["known"]) > 0,
        store.labels(table["predicted"]),
        store.vectors(table["probabilities"]),
    ]
    parts = (
        np.split(column, len(facts["models"]))
        for column in (*columns, np.array(table["no_class"].to_pylist(), dtype=object))
    )
    return {name: OwnPredictions(*own) for name, *own in zip(facts["models"], *parts, strict=True)}
