"""The Parquet files that pass between stages.

Arrays go through Arrow's buffers directly. Arrow's own converters import pandas, which would
double the start-up time of a training job.
"""

import json
import zlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from corpuscope.core.errors import discard
from corpuscope.core.storage import versions
from corpuscope.core.storage.files import atomic, plain

if TYPE_CHECKING:
    import pandas as pd

_FACTS, _VERSIONS = b"corpuscope", b"corpuscope versions"
_ROWS_PER_GROUP, _ROWS_PER_BATCH = 8192, 1024
_UNPACKED = {"compression": "none", "use_dictionary": False, "write_statistics": False}
SHARED_FROM_BYTES = 50_000_000


def write_table(path: Path, table: pa.Table, facts: dict[str, Any] | None = None, **options: Any) -> None:
    """Write `table` with page checksums. `facts` travel in the file's metadata."""
    metadata = {_FACTS: json.dumps(plain(facts or {})), _VERSIONS: json.dumps(versions.current())}
    table = table.replace_schema_metadata(metadata)
    with atomic(path) as partial:
        pq.write_table(table, partial, write_page_checksum=True, **options)


def read_table(
    path: Path, columns: list[str] | None = None, *, without: Collection[str] = (), used: bool = True
) -> tuple[pa.Table, dict[str, Any]]:
    """`used` is false for a mere look inside, which does not make the file a source of this job's results."""
    try:
        with path.open("rb") as stream:
            file = pq.ParquetFile(stream, page_checksum_verification=True, pre_buffer=False)
            metadata = file.schema_arrow.metadata
            if used:
                versions.inherit(json.loads(metadata.get(_VERSIONS, "{}")))
            names = [name for name in file.schema_arrow.names if name not in without] if columns is None else columns
            # Read in one piece, long texts would take three times their size.
            batches = list(file.iter_batches(_ROWS_PER_BATCH, columns=names, use_threads=False)) if names else []
            table = pa.Table.from_batches(batches) if batches else file.read(names, use_threads=False)
            return table, json.loads(metadata[_FACTS])
    except (PermissionError, MemoryError):
        raise
    except (pa.ArrowException, OSError, KeyError, TypeError, ValueError):  # or another job has just removed it
        raise discard(path) from None


def shape_of(path: Path) -> tuple[int, dict[str, Any]] | None:
    """The number of rows and the facts, for planning. A missing or damaged file is left to the job that reads it."""
    with suppress(pa.ArrowException, OSError, KeyError, TypeError, ValueError), path.open("rb") as stream:
        about = pq.read_metadata(stream)
        return about.num_rows, json.loads(about.metadata[_FACTS])
    return None


def table_name(file: Path) -> str:
    """Its path below `tables/`, without the ending."""
    return file.with_suffix("").as_posix().rpartition("/tables/")[2] if "tables" in file.parts[-3:] else file.stem


def write_frame(path: Path, frame: "pd.DataFrame", facts: dict[str, Any] | None = None, *, packed: bool = True) -> None:
    """A large table that every round reads is better not `packed`, since unpacking takes longer than reading."""
    table = pa.Table.from_pandas(frame, preserve_index=False)
    options = {} if packed else _UNPACKED
    write_table(path, table, facts, row_group_size=_ROWS_PER_GROUP, **options)


def read_frame(path: Path, *, without: Collection[str] = ()) -> tuple["pd.DataFrame", dict[str, Any]]:
    table, facts = read_table(path, without=without)
    for number, field in enumerate(table.schema):  # or pandas would join a column's chunks for each choice of rows
        table = table.set_column(number, field, table.column(number).combine_chunks())
    return table.to_pandas(), facts


def write_result(path: Path, frame: "pd.DataFrame") -> None:
    """A table that will be published. It keeps the ten digits of its CSV, so a reader can redo what follows from it."""
    rounded = frame.reset_index(drop=True)
    for column in rounded.select_dtypes(float):
        rounded[column] = rounded[column].map("{:.10g}".format).astype(float)
    write_frame(path, rounded)


def integer_column(values: np.ndarray) -> pa.Array:
    values = np.ascontiguousarray(values, dtype=np.int64)
    return pa.Array.from_buffers(pa.int64(), len(values), [None, pa.py_buffer(values)])


def integers(column: pa.ChunkedArray) -> np.ndarray:
    return _flat(column, np.int64, 1)


def vector_column(vectors: np.ndarray) -> pa.Array:
    """Each vector is one value of little-endian float32 bytes, which reads far faster than a list."""
    vectors = np.ascontiguousarray(vectors, dtype="<f4")
    return pa.Array.from_buffers(pa.binary(4 * vectors.shape[1]), len(vectors), [None, pa.py_buffer(vectors)])


def vectors(column: pa.ChunkedArray) -> np.ndarray:
    width = column.type.byte_width // 4
    return _flat(column, np.float32, width).reshape(-1, width)


def label_column(labels: np.ndarray) -> pa.Array:
    """Class numbers, or (rows, classes) booleans."""
    return integer_column(labels) if labels.ndim == 1 else vector_column(labels)


def labels(column: pa.ChunkedArray) -> np.ndarray:
    return integers(column) if column.type == pa.int64() else vectors(column) > 0


def write_vectors(path: Path, values: np.ndarray, facts: dict[str, Any]) -> None:
    """Large ones go to a plain array beside the table, which the jobs on a node map into memory and share."""
    if values.nbytes < SHARED_FROM_BYTES:
        table = pa.Table.from_arrays([vector_column(values)], names=["vector"])
    else:
        values = np.ascontiguousarray(values, dtype=np.float32)
        with atomic(path.with_suffix(".npy")) as partial, partial.open("wb") as stream:
            np.save(stream, values)
        table = pa.Table.from_arrays([integer_column(np.array([zlib.crc32(values.data)]))], names=["crc32"])
    write_table(path, table, facts, row_group_size=_ROWS_PER_GROUP, **_UNPACKED)


def read_vectors(path: Path) -> tuple[np.ndarray, dict[str, Any]]:
    table, facts = read_table(path)
    if "vector" in table.column_names:
        return vectors(table["vector"]), facts
    with suppress(FileNotFoundError, ValueError, EOFError):
        values = np.asarray(np.load(path.with_suffix(".npy"), mmap_mode="r"))
        if zlib.crc32(values.data) == integers(table["crc32"])[0]:
            return values, facts
    raise discard(path)


def write_arrays(path: Path, arrays: Mapping[str, np.ndarray], facts: dict[str, Any]) -> None:
    """They lie end to end beside the table, as large vectors do, so that reading them copies nothing."""
    checksum, layout = 0, {}
    with atomic(path.with_suffix(".bin")) as partial, partial.open("wb") as stream:
        for name, values in arrays.items():
            layout[name], content = (values.dtype.str, values.shape, stream.tell()), values.tobytes()
            stream.write(content := content + bytes(-len(content) % 8))
            checksum = zlib.crc32(content, checksum)
    write_table(path, pa.table({"crc32": integer_column(np.array([checksum]))}), {"layout": layout, "facts": facts})


def read_arrays(path: Path) -> tuple[dict[str, np.ndarray], dict[str, Any]]:
    table, stored = read_table(path)
    with suppress(FileNotFoundError, ValueError):
        content = np.memmap(path.with_suffix(".bin"), mode="r") if stored["layout"] else np.empty(0, np.uint8)
        if zlib.crc32(content.data) == integers(table["crc32"])[0]:
            layout = stored["layout"].items()
            return {name: np.ndarray(shape, kind, content, start) for name, (kind, shape, start) in layout}, stored[
                "facts"
            ]
    raise discard(path)


def _flat(column: pa.ChunkedArray, dtype: type, width: int) -> np.ndarray:
    parts: list[np.ndarray] = [
        np.frombuffer(chunk.buffers()[1], dtype, (chunk.offset + len(chunk)) * width)[chunk.offset * width :]
        for chunk in column.chunks
        if len(chunk)
    ]
    return parts[0] if len(parts) == 1 else np.concatenate([np.empty(0, dtype), *parts])
