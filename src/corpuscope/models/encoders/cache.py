"""Vectors kept by the hash of their text, so that no text is embedded twice.

A cache is a folder of small Parquet files that are written once and never changed. Any number of
jobs can share it without a lock, and a killed job loses one file's worth of work.
"""

import hashlib
import sys
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa

from corpuscope.core.errors import DamagedFileError
from corpuscope.core.storage import store
from corpuscope.core.storage.files import digest

Entry = tuple[np.ndarray, bool]


def text_key(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


class VectorCache:
    def __init__(self, folder: Path) -> None:
        self.folder, self.shards = folder, sorted(folder.glob("*.parquet"))
        self.hashes = dict[Path, np.ndarray]()  # of each shard's keys, which takes an eighth of their memory

    def look_up(self, wanted: set[str]) -> dict[str, Entry]:
        found, sought = dict[str, Entry](), np.sort(_hashes(wanted))
        for shard in list(self.shards):
            try:
                if shard not in self.hashes:
                    self.hashes[shard] = _hashes(store.read_table(shard, ["key"], used=False)[0]["key"].to_pylist())
                if (sought.take(sought.searchsorted(self.hashes[shard]), mode="clip") == self.hashes[shard]).any():
                    found |= _entries(shard, wanted)
            except (DamagedFileError, FileNotFoundError):
                print(f"warning: the cache file {shard} was damaged; embedding its texts again.", file=sys.stderr)
                self.shards.remove(shard)
        return found

    def add(self, entries: dict[str, Entry]) -> None:
        keys = list(entries)
        vectors = store.vector_column(np.stack([vector for vector, _ in entries.values()]))
        too_long = [row for row, (_, cut) in enumerate(entries.values()) if cut]
        table = pa.Table.from_arrays([pa.array(keys), vectors], names=["key", "vector"])
        shard = self.folder / f"{digest(keys)[:24]}.parquet"
        store.write_table(shard, table, {"too_long": too_long}, use_dictionary=False, write_statistics=False)
        self.shards.append(shard)


def _hashes(keys: Iterable[str]) -> np.ndarray:
    return np.array([int(key[:15], 16) for key in keys], np.int64)


def _entries(shard: Path, wanted: set[str]) -> dict[str, Entry]:
    table, facts = store.read_table(shard)
    rows = {key: row for row, key in enumerate(table["key"].to_pylist()) if key in wanted}
    vectors, too_long = store.vectors(table["vector"])[list(rows.values())], set(facts["too_long"])
    return {key: (vector, row in too_long) for (key, row), vector in zip(rows.items(), vectors, strict=True)}
