from pathlib import Path

from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.data.read.own_model import read_own_predictions, write_own_predictions
from corpuscope.audit.jobs import PredictionsJob
from corpuscope.core.storage import records, store


def main(recipe: PredictionsJob, corpus: Path, predictions: Path) -> None:
    rows, facts = store.read_frame(corpus)
    found = read_own_predictions(recipe.paths, recipe.names, rows, records.load(CorpusFacts, facts))
    recipe.confirmed_files()
    write_own_predictions(predictions, found)
