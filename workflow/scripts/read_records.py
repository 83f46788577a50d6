from pathlib import Path

from corpuscope.core.fetch.fetched import downloaded_files, downloads_as_inputs
from corpuscope.core.storage import store, versions
from corpuscope.core.storage.records import dump, load
from corpuscope.screening.duplicates.merges import read_rulings
from corpuscope.screening.duplicates.possible_duplicates import possible_duplicates, rulings_table
from corpuscope.screening.duplicates.removal import duplicates_table, remove_duplicates
from corpuscope.screening.findings import CollectionFacts, ExportFacts
from corpuscope.screening.jobs import RecordsJob
from corpuscope.screening.records.collection import read_collection, records_table, skipped_table
from corpuscope.screening.stages.protocol import read_protocol


def main(
    recipe: RecordsJob,
    fetched: list[Path],
    downloads: Path,
    records: Path,
    duplicates: Path,
    possible: Path,
    pairs: Path,
    skipped: Path,
) -> None:
    entry = recipe.entry.model_copy(update={"history": recipe.entry.history + downloaded_files(fetched, downloads)})
    protocol = read_protocol(entry.protocol)
    asked = [protocol.question, *protocol.criteria.include, *protocol.highlight.include]
    collection = read_collection(entry, " ".join(asked).strip())
    remove_duplicates(collection, entry.conflicts, read_rulings(entry.merges))
    doubtful = possible_duplicates(collection)
    facts = CollectionFacts(
        notice=recipe.notice,
        notes=collection.notes,
        files=load(list[ExportFacts], collection.files),
        inputs=recipe.confirmed_files() + downloads_as_inputs(fetched),
        background=bool(entry.background),
        skipped=len(collection.skipped),
        possible_duplicates=len(doubtful),
        merges_forced=sum(entry.forced for entry in collection.entries),
        merges_undone=len(collection.apart),
    )
    versions.note_installed()
    store.write_result(duplicates, duplicates_table(collection.entries))
    store.write_result(possible, doubtful)
    store.write_frame(pairs, rulings_table(collection, doubtful))
    store.write_result(skipped, skipped_table(collection))
    store.write_frame(records, records_table(collection.entries, collection.apart), dump(facts), packed=False)
