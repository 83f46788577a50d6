"""Parquet and Arrow, with Hugging Face's class names."""

import json
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from corpuscope.core.errors import InputError
from corpuscope.core.files.limits import MAX_ROWS
from corpuscope.core.files.source import SourceFile
from corpuscope.core.tables.table import Table, too_many_rows


def read(source: SourceFile, features: dict[str, Any] | None = None) -> Table:
    """`features` is Hugging Face's description of the columns, where it is kept outside the file."""
    format = "Parquet" if source.content.startswith(b"PAR1") else "Arrow"
    try:
        whole = _parquet(source) if format == "Parquet" else _arrow(source)
        rows = whole.to_pylist()
    except (pa.ArrowException, OSError, UnicodeDecodeError):
        raise InputError(f"{source.name}: the {format} file is damaged or cut short. Export it again.") from None
    table = Table(source.name, format, "", whole.schema.names)
    inside = json.loads((whole.schema.metadata or {}).get(b"huggingface", b"{}")).get("info", {}).get("features", {})
    classes = {c: one for c, one in (features or inside).items() if c in table.columns and '"names"' in json.dumps(one)}
    for number, cells in enumerate(rows, start=1):
        for column, feature in classes.items():
            cells[column] = _named(cells[column], feature, f"{source.name}, row {number}")
        table.add(f"row {number}", cells)
    return table


def _parquet(source: SourceFile) -> pa.Table:
    file = pq.ParquetFile(pa.BufferReader(source.content))
    if file.metadata.num_rows > MAX_ROWS:
        raise too_many_rows(source.name)
    return file.read()


def _arrow(source: SourceFile) -> pa.Table:
    open_ = pa.ipc.open_file if source.content.startswith(b"ARROW1") else pa.ipc.open_stream
    whole = open_(pa.BufferReader(source.content)).read_all()
    if whole.num_rows > MAX_ROWS:
        raise too_many_rows(source.name)
    whole.validate(full=True)  # Arrow trusts the offsets in a file
    return whole


def _named(value: Any, feature: Any, where: str) -> Any:
    """Class numbers become names, also inside lists and objects."""
    if isinstance(feature, list) and feature:
        return _named(value, feature[0], where)
    if not isinstance(feature, dict):
        return value
    if "feature" in feature:
        return _named(value, feature["feature"], where)
    if isinstance(value, list):
        return [_named(item, feature, where) for item in value]
    if isinstance(value, dict):
        return {key: _named(item, feature.get(key), where) for key, item in value.items()}
    if not isinstance(value, int) or not isinstance(names := feature.get("names"), list):
        return value
    if not -1 <= value < len(names):
        raise InputError(f"{where}: class {value} has no name in the file's metadata. Export it again.")
    return None if value == -1 else names[value]  # -1 marks an unlabelled row
