"""Label rows of tables, or whole documents a batch at a time, so that any number of them fits in memory."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import pandas as pd
from tqdm import tqdm

from corpuscope.audit.data.own_rows import predicted_rows
from corpuscope.audit.data.read.model import Dataset, Example
from corpuscope.audit.data.read.vectors import read_vectors
from corpuscope.audit.data.splits.order import in_reading_order
from corpuscope.audit.documents.files import Document, read_documents
from corpuscope.audit.documents.sentences import COLUMNS, sentences
from corpuscope.audit.framework.trial import GIVEN
from corpuscope.audit.prediction.labeller import Labeller
from corpuscope.core.errors import InputError
from corpuscope.core.files.source import Skipped

BATCH_SENTENCES = 5_000


class Batch(NamedTuple):
    rows: pd.DataFrame  # `document`, `id` and `text` in reading order, with what was predicted
    documents: Sequence[Document] = ()


class Cutter:
    """Documents as batches of sentences, with an account of the files that gave none."""

    def __init__(self, files: dict[str, Path], encoding: str | None, language: str) -> None:
        self.files, self.encoding, self.language = files, encoding, language
        self.left_out, self.notes = list[Skipped](), list[str]()

    def __iter__(self) -> Iterator[Batch]:
        rows, documents, interval = list[tuple[object, ...]](), list[Document](), 0.2 if sys.stderr.isatty() else 20
        read = read_documents(self.files, self.encoding)
        for document in tqdm(
            read,
            total=len(self.files),
            unit=" documents",
            mininterval=interval,
            smoothing=0,
            disable=len(self.files) < 2,
        ):
            if isinstance(document, Skipped):
                self.left_out.append(document)
                continue
            cut = enumerate(sentences(document.text, self.language), start=1)
            rows += [(document.name, f"{document.name}:{n}", text, start, end) for n, (start, end, text) in cut]
            documents.append(document)
            self.notes += document.notes
            if len(rows) >= BATCH_SENTENCES:
                yield Batch(pd.DataFrame(rows, columns=COLUMNS), documents)
                rows, documents = [], []
        if rows:
            yield Batch(pd.DataFrame(rows, columns=COLUMNS), documents)
        elif len(self.left_out) == len(self.files):
            reason = f"{self.left_out[0].file}: {self.left_out[0].reason}" if self.left_out else "The folder is empty."
            raise InputError(f"No document could be read. {reason}")


def labelled_documents(labeller: Labeller, cutter: Cutter) -> Iterator[Batch]:
    """`folder` serves for comparing groups of documents."""
    in_folders = any("/" in name for name in cutter.files)
    for rows, documents in cutter:
        folders = {"folder": rows.document.map(lambda name: str(PurePosixPath(name).parent))} if in_folders else {}
        yield Batch(rows.join(labeller.label(rows)).assign(**folders), documents)


def labelled_rows(labeller: Labeller, dataset: Dataset, vectors: Sequence[Path]) -> pd.DataFrame:
    """Indexed by the rows' `order`."""
    if not dataset.pool:
        raise InputError(f"{dataset.files[0]['name']}: no row has a text. Name its column with --text.")
    table, own = pd.DataFrame(in_reading_order(dataset.pool), columns=Example._fields), None
    if vectors and labeller.about.encoder == GIVEN and labeller.reads_vectors:
        own = read_vectors(vectors, table, len(dataset.written))
        if own.shape[1] != labeller.about.width:
            raise InputError(
                f"{vectors[0]}: {own.shape[1]} values a row, but the model learned from {labeller.about.width}."
            )
    return table[COLUMNS[:3]].join(labeller.label(table, own)).set_axis(table.order)


def users_rows(labeller: Labeller, dataset: Dataset, rows: pd.DataFrame) -> pd.DataFrame:
    """The user's own columns, with what `labelled_rows` found."""
    return predicted_rows(dataset, rows.drop(columns=COLUMNS[:3] + ["unlike"] * (not labeller.how_unlike())))


def row_notes(dataset: Dataset) -> list[str]:
    return dataset.notes + [f"{s.file}, {s.place}: {s.reason}, so it has no prediction." for s in dataset.skipped]
