"""The user's own embeddings."""

import re
import zipfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from corpuscope.audit.data.formats.values import parsed
from corpuscope.audit.data.read.by_id import find_rows, key_columns, texts_of
from corpuscope.audit.data.read.columns import USUAL_NAMES
from corpuscope.core.errors import InputError, quoted
from corpuscope.core.files.source import SourceFile
from corpuscope.core.tables import read_table
from corpuscope.core.tables.table import Table, cell_text, column_key

LAYOUT = "Give an `id` column with one list of numbers or one column for each number, or an .npz of `id` and `vectors`."
MAX_WIDTH = 16_384
NEARLY_ALL, MIN_ROWS_TO_JUDGE = 0.95, 20
# A data file with embeddings added may hold other numbers, of which a label would give the answers away.
NOT_VALUES = {name for tiers in USUAL_NAMES.values() for tier in tiers for name in tier} - {"y"}
NOT_VALUES |= {"fold", "split", "column1", "unnamed0", "index", "indexlevel0"}

_NUMBER_LIKE = re.compile(r"[\W\deE]*\d\W*")

Keyed = tuple[pd.DataFrame, np.ndarray, list[str]]  # the keys, the values, and their columns if each has its own


def read_vectors(files: Sequence[Path], rows: pd.DataFrame, rows_in_files: int) -> np.ndarray:
    """(rows, width). `rows` has `id`, `document` and `order`; a bare .npy file follows that order.

    If it has `label` too, a column that gives the labels away is refused.
    """
    columns: list[str] = []
    name = ", ".join(file.name for file in files)
    if rows.empty:
        return np.empty((0, 1), np.float32)
    try:
        if all(file.suffix == ".npy" for file in files):
            values, found = _joined([np.load(file, mmap_mode="r") for file in files]), rows.order.to_numpy()
            if len(values) < max(rows_in_files, found.max() + 1) or (len(values) > rows_in_files and len(files) == 1):
                raise InputError(
                    f"{name}: {len(values):,} vectors for {max(rows_in_files, found.max() + 1):,} rows. {LAYOUT}"
                )
        else:
            keys, parts, names = zip(*map(_read, files), strict=True)
            columns = names[0]
            values, found = _joined(parts), find_rows(name, pd.concat(keys, ignore_index=True), rows)
        vectors = np.asarray(values[found], dtype=np.float32)
    except (ValueError, TypeError, KeyError, StopIteration, EOFError, pa.ArrowException, zipfile.BadZipFile):
        raise InputError(f"{name}: these are not vectors of one length. {LAYOUT}") from None
    if vectors.ndim != 2 or not 0 < vectors.shape[1] <= MAX_WIDTH:
        raise InputError(f"{name}: each row needs from 1 to {MAX_WIDTH:,} numbers. {LAYOUT}")
    if len(broken := rows.id[~np.isfinite(vectors.sum(axis=1, dtype=float))]):
        raise InputError(
            f"{name}: the vector of row {quoted(broken.iloc[0])} has a value that is no finite number. Mend it."
        )
    if column := _foreign_column(columns, vectors, rows.get("label")):
        raise InputError(
            f"{name}: the column {quoted(column)} holds whole numbers that look like labels or ids, and would give "
            "the answers away. Remove it. If it is a feature, give each vector as one list."
        )
    return vectors


def _foreign_column(columns: list[str], vectors: np.ndarray, labels: pd.Series | None) -> str | None:
    """A column of whole numbers that stands outside a series such as `dim_0`, `dim_1`, or follows the labels."""
    stems = [re.sub(r"\d+", "#", column) for column in columns]
    series = {stem for stem, count in Counter(stems).items() if "#" in stem and 2 * count > len(stems)}
    for column, stem, values in zip(columns, stems, vectors.T, strict=False):
        if (values[:100] % 1).any() or (values % 1).any() or values.min() == values.max():
            continue
        if (series and stem not in series) or (labels is not None and _follows(values, labels.to_numpy())):
            return column
    return None


def _follows(values: np.ndarray, labels: np.ndarray) -> bool:
    """Whether each class has a number of its own, on nearly all of its rows."""
    pairs = pd.DataFrame({"value": values, "label": labels}).value_counts()
    usual = pairs.groupby("label").head(1)
    is_one_to_one = usual.index.get_level_values("value").is_unique and len(usual) > 1
    return bool(is_one_to_one and usual.sum() >= NEARLY_ALL * pairs.sum() and pairs.sum() >= MIN_ROWS_TO_JUDGE)


def _joined(parts: Sequence[np.ndarray]) -> np.ndarray:
    return parts[0] if len(parts) == 1 else np.concatenate(parts)


def _read(file: Path) -> Keyed:
    return {".npz": _from_arrays, ".parquet": _from_parquet}.get(file.suffix, _from_table)(file)


def _keys(ids: Sequence[object], documents: Sequence[object] | None) -> pd.DataFrame:
    columns = {
        "id": list(map(cell_text, ids)),
        "document": "" if documents is None else list(map(cell_text, documents)),
    }
    return pd.DataFrame(columns, dtype="str")


def _from_arrays(file: Path) -> Keyed:
    with np.load(file) as archive:  # NumPy refuses pickled arrays
        arrays = {name.removesuffix("s"): archive[name] for name in archive}
    id, document = key_columns(file.name, list(arrays))
    values = next(array for array in arrays.values() if array.ndim == 2 and len(array) == len(arrays[id]))
    return _keys(arrays[id].tolist(), arrays[document].tolist() if document else None), values, []


def _from_parquet(file: Path) -> Keyed:
    """Column by column, since a Python object for each number would not fit in memory."""
    parquet = pq.ParquetFile(file)
    schema, (id, document) = parquet.schema_arrow, key_columns(file.name, parquet.schema_arrow.names)
    fields = [field for field in schema if column_key(field.name) not in NOT_VALUES]
    lists = [f.name for f in fields if pa.types.is_floating(getattr(f.type, "value_type", pa.null()))]
    columns = lists[:1] or [field.name for field in fields if pa.types.is_floating(field.type)]
    values, start = np.empty((0, 0), np.float32), 0
    for batch in parquet.iter_batches(8192, columns=columns):
        parts = batch[0].to_numpy(zero_copy_only=False) if lists else [c.to_numpy(zero_copy_only=False) for c in batch]
        block = np.stack(parts, axis=0 if lists else 1)
        values = values if start else np.empty((parquet.metadata.num_rows, block.shape[1]), np.float32)
        values[start : start + len(block)], start = block, start + len(block)
    keys = parquet.read([id, *filter(None, [document])])
    return (
        _keys(keys[id].to_pylist(), keys[document].to_pylist() if document else None),
        values,
        [] if lists else columns,
    )


def _from_table(file: Path) -> Keyed:
    table = read_table(SourceFile.open(file), {"id"})
    (id, document), first = key_columns(file.name, table.columns), next(iter(table.rows)).cells
    columns = [column for column in table.columns if column_key(column) not in NOT_VALUES]
    if lists := [column for column in columns if _is_list(first.get(column))]:
        values = [_numbers(cells[lists[0]]) for _, cells in table.rows]
    else:
        columns = [column for column in columns if _holds_numbers(table, column)]
        values = [[number(cells.get(column)) for column in columns] for _, cells in table.rows]
    return (
        _keys(texts_of(table, id), texts_of(table, document)),
        np.array(values, dtype=np.float32),
        [] if lists else columns,
    )


def _holds_numbers(table: Table, column: str) -> bool:
    """Judged loosely, so that a column with a broken value is refused rather than passed over."""
    cells = [cell_text(cells.get(column)) for _, cells in table.rows[:50]]
    return 2 * sum(bool(_NUMBER_LIKE.fullmatch(cell)) for cell in cells) >= len(cells)


def _is_list(value: object) -> bool:
    return isinstance(parsed(value), list) or (
        isinstance(value, str) and value.startswith("[") and value[1:3].strip("-. ")[:1].isdigit()
    )


def _numbers(value: object) -> list[float]:
    """A list, or one that was printed with commas or spaces."""
    return list(map(number, value if isinstance(value, list) else str(value).strip("[]").replace(",", " ").split()))


def number(value: object) -> float:
    """NaN for what is none. A spreadsheet may have saved a decimal comma."""
    try:
        return float(str(value).replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        return np.nan
