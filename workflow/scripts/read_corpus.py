from pathlib import Path

from corpuscope.audit.config import DatasetEntry
from corpuscope.audit.data.prepare import prepare, refuse_more_splits
from corpuscope.audit.data.read.declared import read_declared
from corpuscope.core.fetch.fetched import downloaded_files
from corpuscope.core.job import Recipe
from corpuscope.core.storage import records, store, versions


def main(name: str, recipe: Recipe, fetched: list[Path], downloads: Path, corpus: Path) -> None:
    entry, config, details = DatasetEntry(**recipe.entry), recipe.config, recipe.details
    dataset, corrected, _ = read_declared(entry, details["published"], downloaded_files(fetched, downloads))
    table, facts = prepare(
        name, dataset, corrected, entry, folds=config.folds, seed=config.seed, notice=details["notice"]
    )
    refuse_more_splits(name, facts, details["splits"])
    recipe.confirmed_files()
    versions.note_installed()
    store.write_frame(corpus, table, records.dump(facts))
