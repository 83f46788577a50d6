from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from corpuscope.core.errors import DamagedFileError
from corpuscope.core.output.editable import publish
from corpuscope.core.storage import store, versions


def test_an_edited_file_is_never_overwritten(tmp_path):
    sheet = Path("sheet.csv")
    assert publish(tmp_path, sheet, b"first") == publish(tmp_path, sheet, b"second") == sheet
    (tmp_path / sheet).write_bytes(b"edited")
    assert publish(tmp_path, sheet, b"third") == publish(tmp_path, sheet, b"fourth") == Path("sheet-2.csv")
    assert ((tmp_path / sheet).read_bytes(), (tmp_path / "sheet-2.csv").read_bytes()) == (b"edited", b"fourth")


def test_versions_are_those_that_made_the_numbers(tmp_path, monkeypatch):
    monkeypatch.setattr(versions, "_inherited", type(versions._inherited)(set))
    with monkeypatch.context() as earlier:
        earlier.setattr(np, "__version__", "1.0")
        store.write_frame(tmp_path / "fit.parquet", pd.DataFrame({"f1": [0.5]}))
    store.read_frame(tmp_path / "fit.parquet")
    assert versions.inherited()["numpy"] == ["1.0"]


def test_large_vectors_are_shared_and_still_checked(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "SHARED_FROM_BYTES", 100)
    values, file = np.random.default_rng(0).normal(size=(50, 4)).astype("float32"), tmp_path / "vectors.parquet"
    store.write_vectors(file, values, {"name": "a"})
    mapped, facts = store.read_vectors(file)
    assert (mapped.tolist(), facts, type(mapped.base)) == (values.tolist(), {"name": "a"}, np.memmap)
    np.save(tmp_path / "other.npy", -values)
    (tmp_path / "other.npy").replace(file.with_suffix(".npy"))
    with pytest.raises(DamagedFileError):
        store.read_vectors(file)
    assert not file.exists()
