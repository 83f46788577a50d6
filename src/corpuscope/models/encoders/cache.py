"""Vectors kept by the hash of their text, so that no text is embedded twice.

A cache is a folder of small Parquet files that are written once and never changed. Any number of
jobs can share it without a lock, and a killed job loses one file's worth of work.
"""

import hashlib
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa

from corpuscope.core.errors import DamagedFileError
from corpuscope.core.storage import store
from corpuscope.core.storage.files import digest

Entry = tuple[np.ndarray, bool]


def text_key(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def look_up(folder: Path, wanted: set[str]) -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    for shard in sorted(folder.glob("*.parquet")):
        try:
            keys = store.read_table(shard, ["key"], used=False)[0]["key"].to_pylist()
            rows = [row for row, key in enumerate(keys) if key in wanted and key not in found]
            if rows:
                table, facts = store.read_table(shard)
                vectors, too_long = store.vectors(table["vector"])[rows], set(facts["too_long"])
                found |= {keys[row]: (vector, row in too_long) for row, vector in zip(rows, vectors, strict=True)}
        except (DamagedFileError, FileNotFoundError):
            print(f"warning: the cache file {shard} was damaged; embedding its texts again.", file=sys.stderr)
    return found


def add(folder: Path, entries: dict[str, Entry]) -> None:
    keys = list(entries)
    vectors = store.vector_column(np.stack([vector for vector, _ in entries.values()]))
    too_long = [row for row, (_, cut) in enumerate(entries.values()) if cut]
    table = pa.Table.from_arrays([pa.array(keys), vectors], names=["key", "vector"])
    store.write_table(
        folder / f"{digest(keys)[:24]}.parquet",
        table,
        {"too_long": too_long},
        use_dictionary=False,
        write_statistics=False,
    )
