"""`corpuscope predict`: label new files with the model that an audit kept."""

import hashlib
import re
from argparse import Namespace
from collections.abc import Iterator

import pandas as pd

from corpuscope.audit.data.read.labelled import read_labelled
from corpuscope.audit.data.read.model import Choices, Dataset
from corpuscope.audit.documents.files import is_whole
from corpuscope.audit.prediction import coloured, sample
from corpuscope.audit.prediction.labeller import Labeller, without_classes
from corpuscope.audit.prediction.new_texts import Batch, labelled_documents, labelled_rows, row_notes, users_rows
from corpuscope.cli.documents import account_for, cutter_for, warn, write_batches
from corpuscope.cli.outputs import Outputs
from corpuscope.cli.runner import available_cores
from corpuscope.core.errors import InputError, printable
from corpuscope.core.write.csv_table import csv_text


def predict(arguments: Namespace) -> None:
    labeller = Labeller(arguments.results, arguments.encoder, arguments.cores or available_cores())
    outputs, cutter = Outputs(arguments.out, [*arguments.files, *arguments.vectors]), None
    extras = Extras(arguments, outputs, labeller)
    if is_whole(arguments.files, arguments.whole or bool(labeller.about.splitter)):
        language = arguments.language or labeller.about.splitter
        cutter = cutter_for(arguments.files, outputs, arguments.encoding, language, arguments.html)
        write_batches(outputs, map(extras.take, labelled_documents(labeller, cutter)))
    else:
        dataset = _rows_of(arguments)
        warn(row_notes(dataset))
        rows = extras.take(Batch(labelled_rows(labeller, dataset, arguments.vectors))).rows
        outputs.write(arguments.out, csv_text(users_rows(labeller, dataset, rows)))
    print("\n".join(map(printable, [*labeller.account(), f"Predictions: {arguments.out}", *extras.finish()])))
    if cutter:
        account_for(cutter, outputs)


def _rows_of(arguments: Namespace) -> Dataset:
    try:
        dataset = read_labelled([], Choices.of(vars(arguments) | {"keep_cells": True}), arguments.files)
    except InputError as error:
        hint = " If these are whole documents, add --whole." * is_whole(arguments.files, True)
        raise InputError(f"{error}{hint}") from None
    if arguments.html and not any(row.document for row in dataset.pool):
        raise InputError(f"{arguments.files[0]}: --html needs documents. Name their column with --document.")
    return dataset


class Extras:
    """The sample to check and the coloured documents, made as the batches pass."""

    def __init__(self, arguments: Namespace, outputs: Outputs, labeller: Labeller) -> None:
        self.size, self.seed, self.folder = arguments.sample, arguments.seed, arguments.html
        self.outputs, self.about, self.pages = outputs, labeller.about, dict[str, str]()
        self.sheets = [outputs.claim(outputs.beside(f"_to_check.{end}")) for end in ("csv", "xlsx") if self.size]
        self.drawn: pd.DataFrame | None = None
        if self.folder:
            outputs.claim(self.folder / coloured.INDEX)

    def take(self, batch: Batch) -> Batch:
        rows, texts = batch.rows, {document.name: document.text for document in batch.documents}
        for name, own in rows[rows.document != ""].groupby("document", sort=False) if self.folder else ():
            self.pages[name] = _page_name(name)
            page = coloured.document_page(name, own, texts.get(name), self.about.classes)
            self.outputs.write(self.folder / self.pages[name], page)
        if not self.size:
            return batch._replace(rows=without_classes(rows))
        rows = sample.with_lots(rows, self.seed)
        self.drawn = sample.lowest(rows, self.drawn, self.size)
        return batch._replace(rows=rows)

    def finish(self) -> Iterator[str]:
        if self.folder:
            self.outputs.write(self.folder / coloured.INDEX, coloured.index_page(self.pages))
            yield f"Coloured documents: {self.folder / coloured.INDEX}"
        if self.drawn is None:
            yield (
                "Do not count these labels: their shares can be far off. Add --sample 200, and see `corpuscope shares`."
            )
            return
        sheet = self.drawn.loc[:, (self.drawn != "").any()].assign(label="")
        self.outputs.write(self.sheets[0], csv_text(sheet))
        self.outputs.write(
            self.sheets[1], sample.sample_workbook(sheet, self.about.classes, multi_label=self.about.multi_label)
        )
        yield f"For the classes' shares, label the {len(sheet):,} rows in a copy of {self.sheets[1]}. Then run:"
        yield f"  corpuscope shares {self.outputs.out} --checked COPY.xlsx --out shares.csv"


def _page_name(document: str) -> str:
    """A name that had to be changed gets a checksum, so that no two documents share a page."""
    safe = re.sub(r"[^\w.-]+|^\.", "_", document)[:50]
    is_plain = safe == document and document.casefold() != "index"
    return f"{safe}.html" if is_plain else f"{safe}-{hashlib.sha256(document.encode()).hexdigest()[:8]}.html"
