"""What Hugging Face's `save_to_disk` writes: a folder of Arrow shards, or such a folder for each split."""

from pathlib import Path, PurePosixPath
from typing import Any

from corpuscope.core.errors import InputError
from corpuscope.core.files.source import SourceFile
from corpuscope.core.tables.json_rows import top_level_values
from corpuscope.core.tables.table import Table

STATE, INFO, SPLITS = "state.json", "dataset_info.json", "dataset_dict.json"


def is_saved_dataset(folder: Path) -> bool:
    return (folder / SPLITS).is_file() or ((folder / STATE).is_file() and any(folder.glob("*.arrow")))


def gathered(name: str, sources: list[SourceFile]) -> tuple[list[Table], list[SourceFile]]:
    """A table for each saved data set among the files, and the other files."""
    files = {PurePosixPath(source.name): source for source in sources}
    with_splits = [path.parent for path in files if path.name == SPLITS]
    with_shards = {path.parent for path in files if path.suffix == ".arrow"}
    single = [
        p.parent for p in files if p.name == STATE and p.parent in with_shards and p.parent.parent not in with_splits
    ]
    tables = []
    for folder in with_splits + single:
        splits = _entry(files, folder / SPLITS, "splits", list) if folder in with_splits else [""]
        tables.append(
            _joined(str(folder) if folder.name else name, {str(s): _shards(files, folder / str(s)) for s in splits})
        )
    roots = {*with_splits, *single}
    return tables, [source for path, source in files.items() if not roots & set(path.parents)]


def _file(files: dict[PurePosixPath, SourceFile], path: PurePosixPath) -> SourceFile:
    if path not in files:
        raise InputError(f"{path}: this part of the saved data set is missing. Copy the whole folder again.")
    return files[path]


def _entry(files: dict[PurePosixPath, SourceFile], path: PurePosixPath, key: str, kind: type) -> Any:
    _, whole = next(top_level_values(_file(files, path)))
    if not isinstance(whole, dict) or not isinstance(value := whole.get(key) or kind(), kind):
        raise InputError(f"{path}: not as `save_to_disk` writes it. Save the data set again.")
    return value


def _shards(files: dict[PurePosixPath, SourceFile], folder: PurePosixPath) -> list[Table]:
    from corpuscope.core.tables import arrow  # pyarrow is slow to import

    if _entry(files, folder / STATE, "_indices_data_files", list):
        raise InputError(f"{folder / STATE}: only a selection of the rows counts. Save it after `flatten_indices()`.")
    features = _entry(files, folder / INFO, "features", dict) if folder / INFO in files else None
    listed = _entry(files, folder / STATE, "_data_files", list)
    names = [str(shard.get("filename") if isinstance(shard, dict) else shard) for shard in listed]
    return [arrow.read(_file(files, folder / name), features) for name in names]


def _joined(name: str, splits: dict[str, list[Table]]) -> Table:
    """Several splits are told apart by a column `split`. One of that name in the data is kept as `own split`."""
    table = Table(name, "Arrow (Hugging Face)", "", [])
    for split, shards in splits.items():
        for number, (_, cells) in enumerate((row for shard in shards for row in shard.rows), start=1):
            if len(splits) > 1:
                own = {"own split": cells["split"]} if cells.get("split", split) != split else {}
                cells = cells | own | {"split": split}
            table.add(f"{split} row {number}".strip(), cells)
    return table.with_rows(table.rows)
