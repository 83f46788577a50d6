from pathlib import Path

from corpuscope.audit.data.implied import refuse_implied
from corpuscope.audit.data.prepare import prepare, refuse_more_splits
from corpuscope.audit.data.read.declared import read_uncorrected, with_journal
from corpuscope.audit.jobs import CorpusJob
from corpuscope.core.fetch.fetched import downloaded_files
from corpuscope.core.storage import records, store, versions


def main(
    name: str,
    recipe: CorpusJob,
    fetched: list[Path],
    downloads: Path,
    snapshot: list[Path],
    checks: list[str],
    corpus: Path,
) -> None:
    entry, files = recipe.entry, downloaded_files(fetched, downloads)
    is_checked = "settings" in checks and bool(entry.files)
    dataset = read_uncorrected(entry, recipe.published, files, keep_cells=is_checked)
    if is_checked:
        refuse_implied(name, entry, dataset)
        dataset.written.clear()
    corrected = with_journal(dataset, snapshot)[0]
    table, facts = prepare(name, dataset, corrected, entry, folds=recipe.folds, seed=recipe.seed, notice=recipe.notice)
    refuse_more_splits(name, facts, recipe.splits)
    recipe.confirmed_files()
    versions.note_installed()
    store.write_frame(corpus, table, records.dump(facts))
