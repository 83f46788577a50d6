"""Whole documents as rows of a data set: sentences with the labels of their spans, or unlabelled ones."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path, PurePosixPath

from corpuscope.audit.data.formats.tools.crowd import TASK
from corpuscope.audit.data.read.model import Annotation, Choices, FileReading, Written
from corpuscope.audit.documents.files import named_files, read_documents
from corpuscope.audit.documents.sentences import COLUMNS, Sentence, checked_language, sentences
from corpuscope.audit.documents.spans import beside, exports
from corpuscope.audit.documents.spans.labelling import labels_of, usual_nesting
from corpuscope.audit.documents.spans.model import Marked
from corpuscope.audit.documents.spans.offsets import CONVENTIONS, aligned
from corpuscope.core.errors import InputError, quoted
from corpuscope.core.files.source import Skipped
from corpuscope.core.tables.table import Table

MANY_OUTSIDE = 0.05  # of the sentences
Source = tuple[FileReading, list[Marked]]


def unlabelled_documents(files: dict[str, Path], name: str, choices: Choices) -> Source:
    reading, marked = FileReading(name, "whole documents", "", chosen={"document": "file name"}), []
    for document in read_documents(files, choices.encoding):
        if isinstance(document, Skipped):
            reading.skipped.append(replace(document, reason="a file that could not be read"))
            reading.notes.append(f"{document.file} was left out: {document.reason}")
        else:
            reading.notes += document.notes
            marked.append(Marked(name, document.name, document.text, is_read=False))
    return reading, marked


def brat_spans(files: Sequence[Path], choices: Choices) -> list[Source]:
    marked = beside.from_brat(files, choices.spans_of, choices.encoding)
    return [(FileReading(f"{len(files):,} .ann files", "brat", "", chosen={"document": "file name"}), marked)]


def table_spans(tables: Sequence[Table], choices: Choices) -> list[Source]:
    """The documents that no table names join the pool."""
    if not choices.spans_of[0].is_dir():
        raise InputError(f"{choices.spans_of[0]}: no such folder. Give --spans-of the one that holds the documents.")
    files, sources = named_files(choices.spans_of), []
    for table in tables:
        chosen = beside.span_columns(table, choices)
        sources.append((_reading(table, chosen), beside.from_table(table, chosen, files, choices.encoding)))
    named = {own.document for _, marked in sources for own in marked} | {table.name for table in tables}
    others = {name: file for name, file in files.items() if name not in named}
    return sources + ([unlabelled_documents(others, choices.spans_of[0].name, choices)] if others else [])


def exported_spans(tables: Sequence[Table], choices: Choices) -> list[Source]:
    """None if the texts have labels as a whole."""
    found = [exports.with_spans(table, choices) for table in tables]
    sources = []
    for table, column in filter(None, found):
        marked, chosen = exports.marked_texts(table, column, choices, alone=len(tables) == 1)
        sources.append((_reading(table, chosen), marked))
    if sources and (bare := next((table for table, own in zip(tables, found, strict=True) if not own), None)):
        raise InputError(f"{bare.name}: it has no spans, though {sources[0][0].name} has. Leave it out, or use --pool.")
    names = dict[str, str]()  # each person's file may number the texts in its own way
    for reading, marked in sources:
        for own in () if reading.chosen["document"] else marked:
            own.document = names.setdefault(own.text, own.document)
    return sources


def _reading(table: Table, chosen: dict[str, str | None]) -> FileReading:
    return FileReading(
        table.name, f"{table.format} of spans", table.encoding, table.columns, chosen, [], table.skipped, table.notes
    )


def as_sentences(sources: list[Source], choices: Choices) -> list[FileReading]:
    language, cut, numbers = (
        checked_language(choices.language),
        dict[tuple[str, str], dict[int, Sentence]](),
        Counter[str](),
    )
    outside, in_all, nesting = list[Annotation](), 0, usual_nesting(own for _, marked in sources for own in marked)
    for reading, given in _by_annotator(sources, choices.files_are):
        marked, convention = aligned(given)
        reading.splitter = language
        reading.notes += [f"{reading.name}: the offsets fit when they count {convention}."] * (
            convention != CONVENTIONS[0]
        )
        for own in marked:
            if (key := (own.document, own.text)) not in cut:  # a document may come as several texts
                cut[key] = dict(enumerate(sentences(own.text, language), start=numbers[own.document] + 1))
                numbers[own.document] += len(cut[key])
            found = labels_of(list(cut[key].values()), own.spans, nesting, several=bool(choices.multi_label))
            for (number, sentence), labels in zip(cut[key].items(), found, strict=True):
                is_outside = own.is_read and not labels
                labels = (choices.outside,) if is_outside and choices.outside and choices.outside != "none" else labels
                reading.annotations.append(_annotation(own, number, sentence, labels, choices))
                outside += reading.annotations[-1:] * is_outside
                in_all += own.is_read
    if outside and choices.outside is None:
        first = max(outside[:50], key=lambda annotation: len(annotation.text))
        said = f"{len(outside):,} of {in_all:,} sentences lie in no span, such as {quoted(first.text)}"
        if len(outside) > MANY_OUTSIDE * in_all:
            raise InputError(
                f"{first.file}: {said}. A model that never saw such sentences would put them all in some class. Give "
                "them one with --outside Other (`outside:` in a config), or leave them unlabelled with --outside none."
            )
        sources[0][0].notes.append(f"{said}. They stay unlabelled; --outside gives them a class.")
    return [reading for reading, _ in sources]


def _by_annotator(sources: list[Source], files_are: str) -> list[Source]:
    """Files that name nobody are annotators, unless each has labels of its own. A person's spans of a text join."""
    labels = [{span.label for own in marked for span in own.spans} for _, marked in sources]
    are_people = files_are == "annotators" or (files_are == "auto" and any(a & b for a, b in combinations(labels, 2)))
    stems = [PurePosixPath(reading.name).stem for reading, _ in sources]
    names = stems if len(set(stems)) == len(stems) else [reading.name for reading, _ in sources]
    first, found = dict[tuple[str, str, str], Marked](), list[Source]()
    for name, (reading, marked) in zip(names, sources, strict=True):
        found.append((reading, []))
        for own in marked:
            own = replace(own, annotator=own.annotator or name * are_people, spans=list(own.spans))
            if (earlier := first.setdefault((own.document, own.text, own.annotator), own)) is own:
                found[-1][1].append(own)
            else:
                earlier.spans, earlier.is_read = earlier.spans + own.spans, earlier.is_read or own.is_read
    return found


def _annotation(own: Marked, number: int, sentence: Sentence, labels: tuple[str, ...], choices: Choices) -> Annotation:
    id = f"{own.document}:{number}"
    cells = dict(zip(COLUMNS, (own.document, id, sentence.text, sentence.start, sentence.end), strict=True))
    cells |= {"label": labels[0] if len(labels) == 1 else list(labels) or ""} | (
        {"annotator": own.annotator} if own.annotator else {}
    )
    return Annotation(
        own.file,
        f"sentence {id}",
        id,
        None if choices.document == "none" else own.document,
        sentence.text,
        labels,
        (TASK, id),
        own.annotator,
        written=Written(cells, ["label"]) if choices.keep_cells else None,
        position=str(number),
        sequence=number,
    )
