"""Annotations from the rows of a table."""

from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from corpuscope.errors import InputError
from corpuscope.read.labelled import argilla, columns, lines, multi_label, nested, tools
from corpuscope.read.labelled.model import Annotation, Choices, FileReading, Written
from corpuscope.read.labelled.values import labels_in
from corpuscope.read.source import SourceFile
from corpuscope.read.tables import read_table
from corpuscope.read.tables.table import Table, cell_text


def read(source: SourceFile, choices: Choices, *, labelled: bool, id_prefix: str) -> FileReading:
    table, choices = _flat_table(source, choices, alone=not id_prefix, labelled=labelled)
    if not table.rows:
        raise InputError(f"{table.name}: no rows below the header. Export it again.")
    columns.refuse_if_headerless(table, choices)
    if labelled and choices.multi_label and not choices.label:
        choices = replace(choices, label=",".join(multi_label.zero_one_columns(table, choices)) or None)
    chosen, label_columns = columns.choose(table, choices, labelled=labelled)
    shown = chosen | {"label": ",".join(label_columns) or None}
    annotations = _annotations(table, chosen, label_columns, id_prefix, choices)
    return FileReading(
        table.name,
        table.format,
        table.encoding,
        table.columns,
        shown,
        annotations,
        table.skipped,
        table.notes,
    )


def _flat_table(source: SourceFile, choices: Choices, *, alone: bool, labelled: bool) -> tuple[Table, Choices]:
    """One row for each annotation, and the choices as they apply to those rows."""
    if lines.is_fasttext(source):
        return lines.read_fasttext(source), choices
    if lines.is_rct(source):
        return lines.read_rct(source), choices
    table = read_table(source, columns.header_names(choices), choices.sheet)
    if tools.is_label_studio(table):
        return tools.flatten_label_studio(table, choices.label), replace(choices, label="label")
    if tools.is_prodigy(table):
        return tools.flatten_prodigy(table), replace(choices, label=choices.label or "label")
    if table.format.startswith(("JSON", "Parquet")):
        table = nested.with_inner_fields(nested.unnest(table, choices, alone=alone))
    if argilla.is_argilla(table, choices.label):
        return argilla.flatten(table, choices, labelled=labelled), replace(choices, label="label")
    return table, choices


def _annotations(
    table: Table, chosen: dict[str, str | None], label_columns: list[str], id_prefix: str, choices: Choices
) -> list[Annotation]:
    export, owner = _doccano_export(table) if chosen["id"] else ("", "")
    ids_are_tasks = bool(export or (chosen["id"] and table.named({"annotationid"})))
    zero_one = multi_label.is_one_column_a_label(table, label_columns, choices)
    annotations = []
    for number, (place, cells) in enumerate(table.rows, start=1):
        value = {role: _scalar(table, place, cells, column) for role, column in chosen.items()}
        text, id = value["text"] or "", value["id"] or f"{id_prefix}{number}"
        item: tuple[object, ...] = (table.name, number)
        if ids_are_tasks:
            item = (export or table.name, id, text)
        elif value["annotator"] and label_columns:
            item = ()
        if zero_one:
            votes = {value["annotator"] or owner: multi_label.marked(cells, label_columns)}
        else:
            votes = {
                column if len(label_columns) > 1 else value["annotator"] or owner: (
                    labels_in(cells.get(column), f"{table.name}, {place}", as_set=choices.multi_label) if column else ()
                )
                for column in label_columns or [""]
            }
        kept = Written(cells, label_columns, zero_one) if choices.keep_cells else None
        more = (value.get("split") or "", value.get("source") or "", kept)
        annotations += [
            Annotation(table.name, place, id, value["document"], text, labels, item, annotator, *more)
            for annotator, labels in votes.items()
        ]
    return annotations


def _doccano_export(table: Table) -> tuple[str, str]:
    """The export that the file is part of, and its annotator. doccano zips a file for each, tied together by ids."""
    archive, is_member, _ = table.name.rpartition(".zip/")
    owner = PurePosixPath(table.name.removesuffix(".gz")).stem
    is_unpacked = {"id", "Comments"} <= set(table.columns)
    if owner == "all" or not (is_member or is_unpacked):
        return "", ""
    return archive or "doccano", owner


def _scalar(table: Table, place: str, cells: dict[str, Any], column: str | None) -> str | None:
    if column is None:
        return None
    value = cells.get(column)
    if isinstance(value, dict) and "id" in value:  # an annotator, in full
        value = value["id"]
    if isinstance(value, list | dict | bytes):
        raise InputError(f"{table.name}, {place}: {column!r} holds a structure, not text. Choose another column.")
    return cell_text(value)
