"""Parquet, with Hugging Face's class names."""

import json
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from corpuscope.errors import InputError
from corpuscope.read.limits import MAX_ROWS
from corpuscope.read.source import SourceFile
from corpuscope.read.tables.table import Table, too_many_rows


def read(source: SourceFile) -> Table:
    try:
        file = pq.ParquetFile(pa.BufferReader(source.content))
        if file.metadata.num_rows > MAX_ROWS:
            raise too_many_rows(source.name)
        rows = file.read().to_pylist()
    except (pa.ArrowException, OSError):
        raise InputError(f"{source.name}: the Parquet file is damaged or cut short. Export it again.") from None
    table = Table(source.name, "Parquet", "", file.schema_arrow.names)
    class_names = _class_names(file.schema_arrow)
    for number, cells in enumerate(rows, start=1):
        for column, names in class_names.items():
            cells[column] = _name(cells[column], names, f"{source.name}, row {number}")
        table.add(f"row {number}", cells)
    return table


def _class_names(schema: pa.Schema) -> dict[str, list[str]]:
    features = json.loads((schema.metadata or {}).get(b"huggingface", b"{}")).get("info", {}).get("features", {})
    found = {
        column: feature.get("names") or feature.get("feature", {}).get("names")
        for column, feature in features.items()
        if isinstance(feature, dict) and column in schema.names
    }
    return {column: names for column, names in found.items() if isinstance(names, list)}


def _name(value: Any, names: list[str], where: str) -> Any:
    if isinstance(value, list):
        return [_name(item, names, where) for item in value]
    if not isinstance(value, int):
        return value
    if not -1 <= value < len(names):
        raise InputError(f"{where}: class {value} has no name in the file's metadata. Export it again.")
    return None if value == -1 else names[value]  # -1 marks an unlabelled row
