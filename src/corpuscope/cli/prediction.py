"""`corpuscope predict`: label new files with the model that an audit kept."""

import os
import sys
from argparse import Namespace
from pathlib import Path

import numpy as np
import pandas as pd

from corpuscope import models
from corpuscope.audit.data.own_rows import predicted_rows
from corpuscope.audit.data.read.labelled import read_labelled
from corpuscope.audit.data.read.model import Choices, Example
from corpuscope.audit.data.read.vectors import read_vectors
from corpuscope.audit.data.splits.order import in_reading_order
from corpuscope.audit.framework.fitting import decide
from corpuscope.audit.framework.trial import GIVEN
from corpuscope.audit.label_kind import label_kind
from corpuscope.audit.studies.final_model import FILE
from corpuscope.cli.outputs import refuse_to_overwrite, write_output
from corpuscope.cli.runner import available_cores
from corpuscope.core.errors import InputError, printable
from corpuscope.core.locations import default_cache
from corpuscope.core.write.csv_table import csv_text
from corpuscope.models.base import Rows
from corpuscope.models.classifier import Classifier
from corpuscope.models.encoders.catalogue import BUILT_IN, resolve
from corpuscope.models.encoders.embed import embed
from corpuscope.models.encoders.models import install
from corpuscope.models.migrations import has_identity
from corpuscope.models.trained import Description, load_model


def predict(arguments: Namespace) -> None:
    file = arguments.results if arguments.results.is_file() else arguments.results / FILE
    if not file.is_file():
        others = sorted(str(other.parent) for other in arguments.results.glob(f"*/{FILE}"))
        remedy = (
            f"Name a data set's folder, such as {others[0]}" if others else "Run an audit with the compare study first"
        )
        raise InputError(f"{arguments.results}: no {FILE} here. {remedy}.")
    description, parameters = load_model(file)
    refuse_to_overwrite(arguments.out, [*arguments.files, *arguments.vectors])
    columns = {key: getattr(arguments, key) for key in ("text", "document", "id", "sheet", "encoding")}
    dataset = read_labelled([], Choices(**columns, keep_cells=True), arguments.files)
    if not dataset.pool:
        raise InputError(f"{arguments.files[0]}: no row has a text. Name its column with --text.")
    table = pd.DataFrame(in_reading_order(dataset.pool), columns=Example._fields)
    # A row without a document is one by itself.
    documents = pd.factorize(table.document.where(table.document != "", "\0" + table.order.astype(str)))[0]
    notes = dataset.notes + [f"{s.file}, {s.place}: {s.reason}, so it has no prediction." for s in dataset.skipped[:10]]
    if "context" in parameters and (table.document == "").any():
        notes.append("This model reads a text's document, and does worse on rows without one. Name it with --document.")
    for note in notes:
        print(printable(f"warning: {note}"), file=sys.stderr)
    vectors = _vectors(description, table, arguments, len(dataset.written))
    rows = Rows(table.text.tolist(), vectors, documents, table.groupby(documents).cumcount().to_numpy())
    probabilities = Classifier(model=description.model).predict(parameters, rows, np.arange(len(table)))
    predicted, kind = decide(probabilities, parameters), label_kind(description.multi_label)
    found = {
        "predicted": kind.named(predicted, description.classes),
        "probability": kind.probability_of(predicted, probabilities),
    }
    result = predicted_rows(dataset, pd.DataFrame(found, index=table.order).astype({"probability": float}).round(4))
    write_output(arguments.out, csv_text(result).encode(), [*arguments.files, *arguments.vectors])
    print(printable(f"Labelled {len(table):,} texts with the model {description.model}: {arguments.out}"))


def _vectors(description: Description, table: pd.DataFrame, arguments: Namespace, rows_in_files: int) -> np.ndarray:
    if not models.MODELS[description.model].reads_vectors:
        return np.empty((len(table), 0), np.float32)
    if description.encoder == GIVEN:
        if not arguments.vectors:
            raise InputError("The model learned from your own vectors. Give those of the new texts with --vectors.")
        vectors = read_vectors(arguments.vectors, table, rows_in_files)
        if (width := vectors.shape[1]) != description.width:
            raise InputError(
                f"{arguments.vectors[0]}: {width} values a row, but the model learned from {description.width}."
            )
        return vectors
    name = arguments.encoder or description.encoder
    if not (arguments.encoder or name in BUILT_IN or "://" in name) or not has_identity(
        resolve(name), description.encoder_identity
    ):
        raise InputError(
            f"The model learned from the encoder {description.encoder}. Give that very one with --encoder."
        )
    resolve(name).check_installed()
    mirror = os.environ.get("CORPUSCOPE_MIRROR")
    install(resolve(name), default_cache(), Path(mirror) if mirror else None)
    return embed(
        table.text.tolist(), resolve(name), default_cache(), threads=arguments.cores or available_cores()
    ).vectors
