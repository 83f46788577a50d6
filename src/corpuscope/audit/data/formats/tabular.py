"""Annotations from the rows of a table."""

from collections.abc import Set
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from corpuscope.audit.data.formats import lines, nested
from corpuscope.audit.data.formats.tools import argilla, crowd
from corpuscope.audit.data.formats.tools import exports as tools
from corpuscope.audit.data.formats.tools.flat import FlatRows
from corpuscope.audit.data.formats.values import labels_in
from corpuscope.audit.data.labels import multi_label
from corpuscope.audit.data.read import columns
from corpuscope.audit.data.read.model import Annotation, Choices, FileReading, Written
from corpuscope.audit.data.read.sequence import with_sequence
from corpuscope.audit.data.votes import cell_votes
from corpuscope.audit.data.votes.cell_votes import Cast, CellVotes
from corpuscope.core.errors import InputError
from corpuscope.core.files.source import SourceFile
from corpuscope.core.files.spreadsheet_text import unguard
from corpuscope.core.tables import read_table
from corpuscope.core.tables.table import Table, cell_text


def read(source: SourceFile | Table, choices: Choices, *, labelled: bool, id_prefix: str) -> FileReading:
    flat = _flattened(table_of(source, choices), choices, alone=not id_prefix, labelled=labelled)
    table, choices = flat.table, flat.choices
    if not table.rows:
        raise InputError(f"{table.name}: no rows below the header. Export it again.")
    columns.refuse_if_headerless(table, choices)
    if table.encoding and {"original_label", "predicted"} & set(table.columns):  # we wrote it, and guarded its cells
        for row in table.rows:
            row.cells.update({name: unguard(cell) for name, cell in row.cells.items() if isinstance(cell, str)})
    if labelled and choices.multi_label and not choices.label:
        choices = replace(choices, label=",".join(multi_label.zero_one_columns(table, choices)) or None)
    chosen, label_columns = columns.choose(table, choices, labelled=labelled)
    in_cells = cell_votes.find(table, label_columns[0]) if len(label_columns) == 1 and not flat.task else None
    if in_cells:
        chosen["annotator"] = None
    elif len(label_columns) == 1 or flat.task:
        chosen["annotator"] = (
            flat.annotator or chosen["annotator"] or crowd.voters(table, chosen["text"] or "", chosen["id"])
        )
    shown = chosen | {"label": ",".join(label_columns) or None} | ({"annotator": in_cells.names} if in_cells else {})
    annotations = _annotations(replace(flat, choices=choices), chosen, label_columns, in_cells, id_prefix)
    annotations, order = with_sequence(annotations, table, choices.order, chosen)
    shown |= {"order": order} if order else {}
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


def table_of(source: SourceFile | Table, choices: Choices, further_names: Set[str] = frozenset()) -> Table:
    if isinstance(source, Table):
        return source
    if lines.is_fasttext(source):
        return lines.read_fasttext(source)
    if lines.is_rct(source):
        return lines.read_rct(source)
    return read_table(source, columns.header_names(choices) | further_names, choices.sheet)


def _flattened(table: Table, choices: Choices, *, alone: bool, labelled: bool) -> FlatRows:
    if tools.is_label_studio(table):
        flat = tools.flatten_label_studio(table, choices.label, labelled=labelled)
        return FlatRows(flat, replace(choices, label="label"))
    if tools.is_prodigy(table):
        return FlatRows(tools.flatten_prodigy(table), replace(choices, label=choices.label or "label"))
    if table.format.startswith(("JSON", "Parquet", "Arrow")):
        table = nested.with_inner_fields(nested.unnest(table, choices, alone=alone))
    if argilla.is_argilla(table, choices.label):
        return FlatRows(argilla.flatten(table, choices, labelled=labelled), replace(choices, label="label"))
    return crowd.flatten(table, choices, labelled=labelled) or FlatRows(
        table, choices, void=tools.superseded(table) if labelled else set()
    )


def _annotations(
    flat: FlatRows, chosen: dict[str, str | None], label_columns: list[str], in_cells: CellVotes | None, id_prefix: str
) -> list[Annotation]:
    table, choices = flat.table, flat.choices
    export, owner = _doccano_export(table) if chosen["id"] and not flat.task else ("", "")
    ids_are_tasks = bool(export or (chosen["id"] and table.named({"annotationid"})))
    zero_one = multi_label.is_one_column_a_label(table, label_columns, choices)
    # Votes in one cell count as several columns, so that a correction is written beside them and not over them.
    written_in = [*label_columns, in_cells.names] if in_cells else label_columns
    annotations = []
    for number, (place, cells) in enumerate(table.rows, start=1):
        value = {role: _scalar(table, place, cells, column) for role, column in chosen.items()}
        text, id, person = value["text"] or "", value["id"] or f"{id_prefix}{number}", value["annotator"] or owner
        item: tuple[object, ...] = (table.name, number)
        if task := _scalar(table, place, cells, flat.task):
            item = (crowd.TASK, task, " ".join(text.split()))
        elif ids_are_tasks:
            item = (export or table.name, id, text)
        elif value["annotator"] and label_columns:
            item = ()
        if place in flat.void or not label_columns:
            cast: Cast = []
        elif in_cells:
            cast = in_cells.rows[number - 1]
        elif zero_one:
            cast = [(person, list(multi_label.marked(cells, label_columns)) or None)]
        elif len(label_columns) > 1:
            cast = [(f"{person} {column}" if task else column, cells.get(column)) for column in label_columns]
        else:
            cast = [(person, cells.get(label_columns[0]))]
        kept = Written(cells, written_in, zero_one) if choices.keep_cells else None
        more = (value.get("split") or "", value.get("source") or "", kept, value.get("position") or "")
        for annotator, answer in cast or [(person, None)]:
            labels = labels_in(_split(answer, flat.joins), f"{table.name}, {place}", as_set=choices.multi_label)
            annotations.append(
                Annotation(table.name, place, id, value["document"], text, labels, item, annotator, *more)
            )
    return annotations


def _split(answer: Any, joins: str) -> Any:
    return answer.split(joins) if joins and isinstance(answer, str) and joins in answer else answer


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
