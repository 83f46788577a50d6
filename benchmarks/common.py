"""What the benchmarks share. Import it first: it pins the numeric libraries to one thread."""

import os
import platform
import sys
from pathlib import Path

for variable in (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "TF_NUM_INTRAOP_THREADS",
    "TF_NUM_INTEROP_THREADS",
):
    os.environ[variable] = "1"
os.environ["TF_CPP_MIN_LOG_LEVEL"] = "3"

ROOT = Path(__file__).resolve().parents[1]
SHARED = Path(os.environ.get("CORPUSCOPE_DATA", ROOT.parent / "shared")).resolve()
if not SHARED.is_dir():
    sys.exit(f"The benchmark data is not in {SHARED}. Set CORPUSCOPE_DATA; docs/data.md gives the layout.")


def minilm(texts):
    from corpuscope.encoders import catalogue, embed, models
    from corpuscope.locations import default_cache

    encoder = catalogue.resolve("minilm")
    models.install(encoder, default_cache(), SHARED / "mirror")
    return embed.embed(list(texts), encoder, default_cache(), threads=os.cpu_count()).vectors


def load_corpus(name, seed=0):
    """The table and the arrays that the workflow would make for BVA, ISC or a file in labelled/."""
    from corpuscope.audit.corpus import Corpus
    from corpuscope.audit.prepare import corpus_table
    from corpuscope.fetch.sources import pinned
    from corpuscope.read.labelled import read_labelled
    from corpuscope.read.labelled.model import Choices
    from corpuscope.read.labelled.published import READERS

    if name in READERS:
        dataset = READERS[name]([SHARED / "mirror" / source.mirror_path for source in pinned(name)])
    else:
        dataset = read_labelled(list((SHARED / "labelled").glob(f"{name}.*")), Choices())
    table = corpus_table(name, dataset, {}, folds=5, seed=seed)
    arrays = (table[column].to_numpy() for column in ("label", "group", "fold"))
    return table, Corpus(*arrays, len(dataset.classes), minilm(table.text))


def show(title, frame):
    print(f"\n{title} ({platform.machine()}, {os.cpu_count()} cores)\n{frame.round(3).to_string()}", flush=True)
