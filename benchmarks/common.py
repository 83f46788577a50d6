"""What the benchmarks share."""

import json
import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.data.formats.published import READERS
from corpuscope.audit.data.prepare import corpus_table
from corpuscope.audit.data.read.labelled import read_labelled
from corpuscope.audit.data.read.model import Choices
from corpuscope.core.fetch.sources import pinned
from corpuscope.core.locations import default_cache
from corpuscope.models.encoders import catalogue, embed, models

ROOT = Path(__file__).resolve().parents[1]
SHARED = Path(os.environ.get("CORPUSCOPE_DATA", ROOT.parent / "shared")).resolve()
if not SHARED.is_dir():
    sys.exit(f"The benchmark data is not in {SHARED}. Set CORPUSCOPE_DATA; docs/data.md gives the layout.")


def rival(name: str, calls: list[Any]) -> list[Any]:
    """Call a function of rivals.py once for each list of arguments."""
    python = Path(os.environ.get("CORPUSCOPE_RIVALS", ROOT / ".venv-rivals"), "bin", "python")
    if not python.exists():
        sys.exit("The other tools are not installed. Run: make .venv-rivals")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "calls.json")
        file.write_text(json.dumps(calls, default=str))
        command = [python.absolute(), ROOT / "benchmarks" / "rivals.py", name, file]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)  # ASReview leaves a cache file
        return json.loads(file.read_text())


def screening_splits() -> Iterator[tuple[Path, str, pd.DataFrame]]:
    """For each collection and split: the file, the split's column, and the records as the workflow holds them."""

    for file in sorted((SHARED / "screening").glob("*.csv")):
        table = pd.read_csv(file, keep_default_na=False, dtype=str)
        for split in ("split_1", "split_2", "split_3"):
            records = table[table[split].isin(["train", "test"])]
            role = records[split].map({"train": "history", "test": "candidate"})
            yield file, split, records.assign(included=records.included == "1", role=role, status="kept")


def minilm(texts: Sequence[str]) -> np.ndarray:

    encoder = catalogue.resolve("minilm")
    models.install(encoder, default_cache(), SHARED / "mirror")
    return embed.embed(list(texts), encoder, default_cache(), threads=os.cpu_count()).vectors


def load_corpus(name: str, seed: int = 0) -> tuple[pd.DataFrame, Corpus]:
    """The table and the arrays that the workflow would make for BVA, ISC or a file in labelled/."""

    if name in READERS:
        dataset = READERS[name]([SHARED / "mirror" / source.mirror_path for source in pinned(name)])
    else:
        dataset = read_labelled(list((SHARED / "labelled").glob(f"{name}.*")), Choices(multi_label=False))
    table = corpus_table(name, dataset, {}, folds=5, seed=seed)
    arrays = (table[column].to_numpy() for column in ("label", "group", "fold"))
    return table, Corpus(
        *arrays, len(dataset.classes), minilm(table.text), table.text.tolist(), table.position.to_numpy()
    )


def with_error(by_collection: pd.Series) -> str:
    """Splits of one collection share records, so the standard error is taken over collections."""
    return f"{by_collection.mean():.3f} ± {by_collection.sem():.3f}"


def show(title: str, frame: pd.DataFrame) -> None:
    print(f"\n{title} ({platform.machine()}, {os.cpu_count()} cores)\n{frame.round(3).to_string()}", flush=True)
