"""`corpuscope sentences`, and what it shares with `predict` on whole documents."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

import pandas as pd

from corpuscope.audit.documents.files import ALWAYS_WHOLE, named_files
from corpuscope.audit.documents.sentences import checked_language
from corpuscope.audit.prediction.new_texts import Batch, Cutter
from corpuscope.cli.outputs import Outputs
from corpuscope.core.errors import InputError, printable
from corpuscope.core.report.words import count
from corpuscope.core.write.csv_table import csv_text

TEXTS, LEFT_OUT = "_texts", "_left_out.csv"


def sentences(arguments: Namespace) -> None:
    outputs = Outputs(arguments.out, arguments.files)
    cutter = cutter_for(arguments.files, outputs, arguments.encoding, arguments.language)
    rows = write_batches(outputs, cutter)
    documents = count(len(cutter.files) - len(cutter.left_out), "document")
    print(printable(f"Cut {documents} into {count(rows, 'sentence')}: {arguments.out}"))
    account_for(cutter, outputs)


def cutter_for(
    paths: Sequence[Path], outputs: Outputs, encoding: str | None, language: str | None, pages: Path | None = None
) -> Cutter:
    """The command's own outputs are no documents, should they lie in a folder of them."""
    ours = [outputs.beside(end).resolve() for end in (".csv", TEXTS, LEFT_OUT, "_to_check.csv", "_to_check.xlsx")]
    ours += [pages.resolve()] if pages else []
    if inside := next((path for path in paths if any(map(path.resolve().is_relative_to, ours))), None):
        raise InputError(f"{inside}: this input lies where the output would go. Choose another place for that.")
    files = {
        name: file for name, file in named_files(paths).items() if not any(map(file.resolve().is_relative_to, ours))
    }
    for name in (name for name, file in files.items() if file.suffix.lower() in ALWAYS_WHOLE):
        outputs.claim(outputs.beside(TEXTS) / f"{name}.txt")
    outputs.claim(outputs.beside(LEFT_OUT))
    return Cutter(files, encoding, checked_language(language))


def write_batches(outputs: Outputs, batches: Iterable[Batch]) -> int:
    """And the text that the offsets refer to, where it was extracted."""
    written = 0
    with outputs.writing(outputs.out) as partial, partial.open("w", encoding="utf-8", newline="") as stream:
        for rows, documents in batches:
            stream.write(csv_text(rows, header=not written))
            written += len(rows)
            for document in (document for document in documents if document.is_extracted):
                outputs.write(outputs.beside(TEXTS) / f"{document.name}.txt", document.text)
    return written


def account_for(cutter: Cutter, outputs: Outputs) -> None:
    if outputs.beside(TEXTS).is_dir():
        print(printable(f"The offsets of Word, PDF and HTML files refer to the texts in {outputs.beside(TEXTS)}"))
    warn([*cutter.notes, *(f"{entry.file} was left out: {entry.reason}" for entry in cutter.left_out)])
    if not cutter.left_out:
        outputs.remove(outputs.beside(LEFT_OUT))
        return
    outputs.write(outputs.beside(LEFT_OUT), csv_text(pd.DataFrame(map(asdict, cutter.left_out))[["file", "reason"]]))
    raise InputError(
        f"{len(cutter.left_out):,} of {len(cutter.files):,} files were left out, and {outputs.beside(LEFT_OUT)} says "
        "why. The others are done."
    )


def warn(notes: Sequence[str], most: int = 20) -> None:
    for note in [*notes[:most], *[f"There are {len(notes) - most:,} more."] * (len(notes) > most)]:
        print(printable(f"warning: {note}"), file=sys.stderr)
