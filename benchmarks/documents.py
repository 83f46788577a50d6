"""Time and memory for cutting and labelling 10,000 decisions: documents.py OUT/NAME, with a model of BVA."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from common import SHARED
from workflow_runs import measured

DOCUMENTS = 10_000

texts = [own["text"] for own in json.loads((SHARED / "documents/sentence_boundaries/bva.json").read_text()).values()]
with TemporaryDirectory() as scratch:
    (folder := Path(scratch, "documents")).mkdir()
    for number in range(DOCUMENTS):  # twenty decisions recur, so the time leaves out nearly all embedding
        (folder / f"{number}.txt").write_bytes(texts[number % len(texts)].encode())
    command = [sys.executable, "-m", "corpuscope", "predict", Path(sys.argv[1]).resolve(), folder, "--whole"]
    cost = measured([*command, "--sample", "200", "--out", "predicted.csv"], Path(scratch))
    print(Path(scratch, "benchmark.log").read_text()[-600:], f"{cost.cpu_seconds:.0f} CPU s, {cost.peak_mb:.0f} MB")
