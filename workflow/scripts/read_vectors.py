from dataclasses import asdict
from pathlib import Path

from corpuscope.audit.data.read.vectors import read_vectors
from corpuscope.audit.framework.trial import GIVEN
from corpuscope.core.job import Job
from corpuscope.core.storage import store
from corpuscope.models.encoders.facts import EncoderFacts


def main(recipe: Job, texts: Path, corpus: Path, vectors: Path) -> None:
    rows = store.read_table(texts, ["id", "document", "order", "label"])[0].to_pandas()
    values = read_vectors(recipe.paths, rows, store.read_table(corpus, [])[1]["rows_in_files"])
    title = f"the vectors in {', '.join(file.name for file in recipe.confirmed_files())}"
    store.write_vectors(vectors, values, asdict(EncoderFacts(GIVEN, title, GIVEN, None, 0, [])))
