"""How much memory a fit needs. `benchmarks/scale.py fits` sets this beside what fits use."""

from collections.abc import Sequence
from pathlib import Path

from corpuscope.core.storage import store
from corpuscope.models import ModelEntry
from corpuscope.models.parts.blocks import MAX_ROWS

PER_VECTOR_MB = 1.5
PER_MILLION_SCORES = 80  # a fit holds about ten numbers for each row and class


def needed_mb(model: ModelEntry, rows: int, classes: int, corpus_mb: float, vectors_mb: float) -> float:
    base, per_mb = model.memory_mb
    held_at_once = corpus_mb * min(1, MAX_ROWS / max(rows, 1))
    texts = per_mb * corpus_mb + model.terms_mb * held_at_once
    return base + texts + PER_VECTOR_MB * vectors_mb + PER_MILLION_SCORES * rows * classes / 1e6


def memory_of_fit(model: ModelEntry, corpus: Path, vectors: Sequence[Path]) -> float:
    """In a dry run the files may not be there yet."""
    if not (shape := store.shape_of(corpus)):
        return model.memory_mb[0]
    rows, facts = shape
    files = [file for table in vectors for file in (table, table.with_suffix(".npy")) if file.exists()]
    vectors_mb = sum(file.stat().st_size for file in files) / 1e6
    return needed_mb(model, rows, len(facts["classes"]), corpus.stat().st_size / 1e6, vectors_mb)
