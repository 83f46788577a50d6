import numpy as np
import pyarrow as pa
import pytest

from corpuscope.core.storage import store
from corpuscope.models import MODELS
from corpuscope.plan.fit_memory import memory_of_fit, needed_mb


# Peaks from `benchmarks/scale.py fits`, where a row has 108 bytes in the corpus and 384 values.
@pytest.mark.parametrize(
    ("model", "rows", "peak"),
    [
        ("network", 100_000, 406),
        ("network", 1_000_000, 2302),
        ("words", 10_000, 275),
        ("words", 1_000_000, 3398),
        ("context", 100_000, 880),
        ("context", 1_000_000, 3536),
    ],
)
def test_a_fit_asks_for_its_peak_and_less_than_twice_that(model, rows, peak):
    assert peak < needed_mb(MODELS[model], rows, 5, rows * 108e-6, rows * 1536e-6) < 2 * peak


def test_the_request_follows_the_stored_rows_classes_and_vectors(tmp_path):
    corpus, vectors, model = tmp_path / "corpus.parquet", tmp_path / "vectors.parquet", MODELS["network"]
    assert memory_of_fit(model, corpus, [vectors]) == model.memory_mb[0]
    store.write_table(corpus, pa.table({"label": np.zeros(10_000)}), {"classes": list(range(100))})
    vectors.with_suffix(".npy").write_bytes(bytes(2_000_000))
    assert memory_of_fit(model, corpus, [vectors]) == pytest.approx(model.memory_mb[0] + 80 + 3, abs=0.1)
