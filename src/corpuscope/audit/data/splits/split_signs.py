"""Signs that data comes with a split of its own: in the names of its files, or in a column."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from corpuscope.audit.data.read.model import Dataset
from corpuscope.audit.data.read.sides import BY_FILE, DEV, TEST, TRAIN, side_of, side_of_word, words_of
from corpuscope.core.errors import InputError, listing, quoted

FEW_FILES = 5  # among more, `driving_test.txt` is just a document
MOST_VALUES = 20
_FILLERS = {"set", "data", "split", "of"}


def held_out_files(dataset: Dataset) -> list[str]:
    """The files whose names set them apart from the training files."""
    names = _file_names(dataset)
    sides = {name: side_of(name) for name in names}
    held_out = [name for name in names if sides[name] in (DEV, TEST)]
    if not held_out or len(set(sides.values())) < 2:
        return []
    others = {_rest(name) for name in names if sides[name] not in (DEV, TEST)}
    if all(sides.values()) or all(_rest(name) in others or _is_plain(name) for name in held_out):
        return held_out
    if len(names) > FEW_FILES:
        return []
    raise InputError(
        f"{held_out[0]}: cannot tell from its name whether this is a test set. If so, add --split {BY_FILE}; to pool "
        f"the files, add --split none (`split: {BY_FILE}` or `split: none` in a config)."
    )


def _file_names(dataset: Dataset) -> list[str]:
    labelled = [file for file in dataset.files if file["chosen"].get("label")]
    if any(file["format"] == "folder of documents" for file in labelled):
        return sorted({row.id.rpartition(":")[0] for row in dataset.rows})
    return [file["name"] for file in labelled]


def _rest(name: str) -> tuple[str, ...]:
    """The words of a file's name, without its side and its endings."""
    stem = PurePosixPath(name.removesuffix(".gz")).stem
    return tuple(word for word in words_of(stem) if not side_of_word(word) and word not in _FILLERS)


def _is_plain(name: str) -> bool:
    return any(side_of(part) and not _rest(part) for part in name.split("/"))


def split_column(name: str, unused: Mapping[str, Sequence[str]]) -> str | None:
    """The column whose values are train, dev and test, whatever it is called."""
    found = [column for column, cells in unused.items() if _holds_sides(cells)]
    if len({tuple(unused[column]) for column in found}) > 1:
        raise InputError(
            f"{name}: the columns {listing(found)} each hold a split. Name one, as in --split {quoted(found[0])}, or "
            "pool the rows with --split none (`split:` in a config)."
        )
    return found[0] if found else None


def _holds_sides(cells: Sequence[str]) -> bool:
    counts = Counter(filter(None, cells))
    if len(counts) > MOST_VALUES:
        return False
    sides = {cell: side_of(cell) for cell in counts if not _rest(cell)}
    known = sum(counts[cell] for cell, side in sides.items() if side)
    return TRAIN in sides.values() and bool({DEV, TEST} & set(sides.values())) and 2 * known > counts.total()
