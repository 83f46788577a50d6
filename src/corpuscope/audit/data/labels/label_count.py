"""Whether a text has one label or may have several, where the user has not said."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace

from corpuscope.audit.data.formats.tools.passages import Repeats
from corpuscope.audit.data.labels.multi_label import FLAG, IN_NAMES_TOO, SINGLE_FLAG, joins_at, separator
from corpuscope.audit.data.read.model import Annotation, Choices, Dataset
from corpuscope.core.errors import InputError, quoted
from corpuscope.core.spelling import label_key
from corpuscope.core.tables.table import column_key

# Fewer rows with several labels may be slips in data that is meant to have one.
CLEAR_ROWS, CLEAR_SHARE, MIN_ROWS = 20, 0.05, 2
LIST_COLUMNS = {"codes", "kodes", "tags", "themes", "codesappliedcombined"}
_DECIMAL = re.compile(r"-?\d+,(5|25|75)")

Labels = tuple[str, ...]


class SeveralLabelsFound(InputError):
    """The data is clearly multi-label. That changes the jobs, so a config has to say it."""

    def __init__(self, finding: str) -> None:
        super().__init__(f"{finding}. Add `multi_label: true` to this data set in the config.")
        self.finding = finding


def read_as_found(read: Callable[[Choices], Dataset], choices: Choices) -> Dataset:
    try:
        return read(choices)
    except SeveralLabelsFound:
        return read(replace(choices, multi_label=True))


def require_one_label(annotations: list[Annotation], repeats: list[Repeats], columns: set[str]) -> None:
    """Raises SeveralLabelsFound, or refuses where the data can be read both ways. `columns` hold the labels."""
    written = Counter(a.labels for a in annotations if a.labels)
    several, proven = _with_several(written)
    for found in (found for found in repeats if found.prove_codes):
        raise SeveralLabelsFound(_repeated(found))
    if several:
        first = next(a for a in annotations if a.labels in several)
        rows, proven_rows = (sum(written[labels] for labels in found) for found in (several, proven))
        shown = quoted(first.labels[0] if len(first.labels) == 1 else f"[{', '.join(first.labels)}]")
        finding = f"{first.file}, {first.place}: {shown} looks like several labels ({rows:,} such in all)"
        is_list = several == proven or separator({labels[0] for labels in written}) not in IN_NAMES_TOO
        if is_list and LIST_COLUMNS.issuperset(map(column_key, columns)):
            raise SeveralLabelsFound(finding)
        if proven_rows >= max(MIN_ROWS, rows / 2, min(CLEAR_ROWS, CLEAR_SHARE * written.total())):
            raise SeveralLabelsFound(finding)
        raise InputError(f"{finding}. If a text can have several, add {FLAG}; if not, add {SINGLE_FLAG}.")
    for found in (found for found in repeats if found.suggest_codes):
        raise InputError(f"{_repeated(found)}. If each label applies, add {FLAG}; if they conflict, add {SINGLE_FLAG}.")


def _repeated(found: Repeats) -> str:
    first = found.passages[0][0]
    return f"{first.file}, {first.place}: this text comes again with another label ({len(found.passages):,} such texts)"


def _with_several(written: Collection[Labels]) -> tuple[set[Labels], set[Labels]]:
    """Those that may be several labels, and those among them that can be nothing else."""
    if lists := {labels for labels in written if len(set(map(label_key, labels))) > 1}:
        return lists, lists
    cells = {labels[0] for labels in written}
    mark, alone = separator(cells), set(map(label_key, cells))
    joins = joins_at(mark, cells) if mark else {}
    of_classes = {cell for cell, parts in joins.items() if alone.issuperset(parts)}
    if mark in IN_NAMES_TOO or all(map(_DECIMAL.fullmatch, joins)):
        return {(cell,) for cell in of_classes}, set()
    if not of_classes and _are_names(mark, joins, alone):
        return set(), set()
    return {(cell,) for cell in joins}, {(cell,) for cell in of_classes}


def _are_names(mark: str, joins: dict[str, list[str]], alone: set[str]) -> bool:
    """Labels recur in other company. Names such as `Yes, partly` or `Law|Tax` share at most their start."""
    shared = Counter(part for parts in joins.values() for part in set(parts))

    def is_name(cell: str, parts: list[str]) -> bool:
        if mark in ";；\n":
            return not any(part in alone or shared[part] > 1 for part in parts)
        goes_on = mark == "," and cell[0].isupper() and cell.rpartition(",")[2].islower()
        return (goes_on or parts[0] not in alone) and parts[-1] not in alone and shared[parts[-1]] == 1

    return sum(map(is_name, joins, joins.values())) > 0.75 * len(joins)


def refuse_repeated_values(annotations: list[Annotation]) -> None:
    """A set of labels holds each once, which `[0, 1, 0]` does not."""
    written = Counter(a.labels for a in annotations if a.labels)
    cells = {labels[0] for labels in written if len(labels) == 1}
    joins = joins_at(mark, cells) if (mark := separator(cells)).strip() else {}
    parts = {labels: joins.get(labels[0], labels) if len(labels) == 1 else labels for labels in written}
    several = Counter({labels: count for labels, count in written.items() if len(parts[labels]) > 1})
    repeating = {labels for labels in several if len(set(parts[labels])) < len(parts[labels])}
    if 2 * sum(several[labels] for labels in repeating) > max(several.total(), written.total() / 2):
        first = next(a for a in annotations if a.labels in repeating)
        raise InputError(
            f"{first.file}, {first.place}: {quoted(', '.join(first.labels))} repeats a value, so it holds votes or a "
            "0 or 1 for each label. Give each annotator or label a column, and name those with --label A,B,C; "
            f"if the cell is one class, add {SINGLE_FLAG}."
        )
