"""Several labels on one text: as a column for each label, or joined in one cell."""

import re
import shlex
from collections import Counter
from collections.abc import Collection
from itertools import combinations
from typing import Any

from corpuscope.audit.data.labels.missing import means_missing
from corpuscope.audit.data.read.columns import MARKED, holds_zero_one, is_zero_one, names_for
from corpuscope.audit.data.read.model import NO_LABEL, Choices
from corpuscope.core.errors import InputError, listing, quoted
from corpuscope.core.spelling import label_key
from corpuscope.core.tables.table import Table, cell_text

FLAG = "--multi-label (`multi_label: true` in a config)"
SINGLE_FLAG = "--single-label (`multi_label: false`)"
SEPARATORS, IN_NAMES_TOO = (*"\n#;|,；，、",), (*"+/&", " and ", " ")
USUAL_NO_LABELS = (NO_LABEL, "no label", "no_label", "no labels")
# Annotators of one yes/no question mostly agree more than this, and different labels less.
ANNOTATORS_KAPPA = 0.5
_ANNOTATOR = re.compile(r"(?i)annot|coder|rater|worker|judge|labell?er|expert|reviewer|vote|^(ann|[arc])[\W_]?\d+$")


def zero_one_columns(table: Table, choices: Choices) -> list[str]:
    """The label columns of a table that has none of the usual ones."""
    if table.named(names_for("label", choices)):
        return []
    taken = {choices.split, choices.source, *table.named(names_for("id", choices) | names_for("document", choices))}
    found = [c for c in table.columns if c not in taken and holds_zero_one(table, c, slips=True)]
    found = [column for column in found if any(_marks(table, column))]
    return found if len(found) > 1 else []


def _marks(table: Table, column: str) -> list[bool]:
    return [_is_marked(row.cells, column) for row in table.rows]


def _is_marked(cells: dict[str, Any], column: str) -> bool:
    return cell_text(cells.get(column)).casefold() in MARKED


def is_one_column_a_label(table: Table, columns: list[str], choices: Choices) -> bool:
    """Otherwise each column is an annotator."""
    if len(columns) < 2 or not all(holds_zero_one(table, c, slips=bool(choices.multi_label)) for c in columns):
        return False
    if choices.multi_label:
        _refuse_odd_cells(table, columns, choices)
        return True
    if all(len(labels := marked(row.cells, columns)) <= 1 and labels != (NO_LABEL,) for row in table.rows):
        _refuse_odd_cells(table, columns, choices)
        table.notes.append(f"{table.name}: each row marks one of {listing(columns)}, which is read as its class.")
        return True
    are_annotators = choices.multi_label is False or all(map(_ANNOTATOR.search, columns))
    if not are_annotators and _mean_kappa(table, columns) < ANNOTATORS_KAPPA:
        raise InputError(
            f"{table.name}: {listing(columns)} hold 0 and 1. If each is a label, add {FLAG}; "
            f"if each is an annotator, add {SINGLE_FLAG}."
        )
    table.notes.append(f"{table.name}: {listing(columns)} are read as annotators. If they are labels, add {FLAG}.")
    return False


def _refuse_odd_cells(table: Table, columns: list[str], choices: Choices) -> None:
    for place, cells in table.rows:
        for column in columns:
            if not is_zero_one(cell := cell_text(cells.get(column))) and not means_missing(cell, choices.missing):
                raise InputError(
                    f"{table.name}, {place}: the label column {quoted(column)} holds {quoted(cell)}, not 0 or 1. "
                    f"Correct it, or add --missing={shlex.quote(cell)} to read such rows as unlabelled."
                )


def _mean_kappa(table: Table, columns: list[str]) -> float:
    missed, by_chance = 0.0, 0.0
    for pair in combinations(columns[:20], 2):
        both = (cells for _, cells in table.rows if all(_is_stated(cell_text(cells.get(column))) for column in pair))
        counts = Counter((_is_marked(cells, pair[0]), _is_marked(cells, pair[1])) for cells in both)
        if rows := counts.total():
            first, second = (counts[True, True] + counts[alone] for alone in ((True, False), (False, True)))
            missed += counts[True, False] + counts[False, True]
            by_chance += (first * (rows - second) + second * (rows - first)) / rows
    return 1 - missed / by_chance if by_chance else 1


def _is_stated(cell: str) -> bool:
    return bool(cell) and is_zero_one(cell)


def marked(cells: dict[str, Any], columns: list[str]) -> tuple[str, ...]:
    """A row is unlabelled if its columns are all empty, or if one says that its value is missing."""
    values = {cell_text(cells.get(column)) for column in columns} - {""}
    if not values or not all(map(is_zero_one, values)):
        return ()
    return tuple(column for column in columns if _is_marked(cells, column)) or (NO_LABEL,)


def joins_at(mark: str, cells: Collection[str]) -> dict[str, list[str]]:
    """The `label_key`s in each cell that has several. `C#` and `1,0` have one."""
    parts = {cell: [label_key(part) for part in cell.split(mark) if part.strip()] for cell in cells if mark in cell}
    return {cell: keys for cell, keys in parts.items() if len(keys) > 1 and keys[0] != label_key(cell)}


def separator(cells: Collection[str]) -> str:
    """What joins the labels within these cells, or "" if nothing does. `Ruling by Court` is no join."""
    whole, proofs = {label_key(cell) for cell in cells}, {}
    for mark in SEPARATORS + IN_NAMES_TOO:
        joins = joins_at(mark, cells).values()
        uses, of_classes = Counter(part for parts in joins for part in set(parts)), sum(map(whole.issuperset, joins))
        if mark in IN_NAMES_TOO:
            sure = 2 * of_classes >= len(joins)
        else:
            sure = mark in "#;|" or any(part in whole or count > 1 for part, count in uses.items())
        if joins and sure:
            proofs[mark] = of_classes
    return max(proofs, key=proofs.__getitem__, default="")


def cells_hold_several(written: Collection[tuple[str, ...]]) -> bool:
    return any(len(labels) > 1 for labels in written) or bool(separator({labels[0] for labels in written if labels}))


def split_cells(
    written: Collection[tuple[str, ...]], no_label: Collection[str]
) -> tuple[dict[str, list[str]], list[str]]:
    """The classes in each cell, or in each item of a list, with notes on how they were read."""
    nothing = {label_key(value) for value in (*USUAL_NO_LABELS, *no_label)}
    cells = {cell for labels in written for cell in labels}
    named = {cell for cell in cells if label_key(cell) not in nothing}
    mark = "" if any(len(labels) > 1 for labels in written) else separator(named)

    def parts(cell: str) -> list[str]:
        split = [part.strip() for part in cell.split(mark)] if mark and cell in named else [cell]
        whole = [cell] if mark == "#" and not all(split) else split
        return [part for part in whole if part and label_key(part) not in nothing]

    shown = {" ": "spaces", "\n": "line ends"}.get(mark, quoted(mark))
    notes = [f"Labels within a cell were split at {shown}."] if mark else []
    if stated := sorted(cells - named - {NO_LABEL}):
        notes.append(f"{listing(stated)} was read as: no label applies.")
    return {cell: parts(cell) for cell in cells}, notes
