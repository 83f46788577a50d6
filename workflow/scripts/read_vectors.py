from dataclasses import asdict
from pathlib import Path

from corpuscope.audit.trial import GIVEN
from corpuscope.encoders.facts import EncoderFacts
from corpuscope.plan.job import Recipe
from corpuscope.read.vectors import read_vectors
from corpuscope.storage import store


def main(recipe: Recipe, texts: Path, corpus: Path, vectors: Path) -> None:
    rows = store.read_table(texts, ["id", "document", "order", "label"])[0].to_pandas()
    values = read_vectors(recipe.files("vectors"), rows, store.read_table(corpus, [])[1]["rows_in_files"])
    title = f"the vectors in {', '.join(file.name for file in recipe.confirmed_files())}"
    store.write_vectors(vectors, values, asdict(EncoderFacts(GIVEN, title, GIVEN, None, 0, [])))
