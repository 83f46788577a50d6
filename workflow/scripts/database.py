from pathlib import Path

from corpuscope.core.storage import store
from corpuscope.core.storage.files import write_bytes
from corpuscope.core.storage.records import load, read_record
from corpuscope.screening.findings import CollectionFacts, Ranked
from corpuscope.screening.sheets.next_history import next_history
from corpuscope.screening.stages.database import database_files, when_added
from corpuscope.screening.stages.review import Review


def main(records: Path, ledger: Path, findings: Path, files: list[Path], history: Path) -> None:
    (table, facts), review = store.read_frame(records, without=["text"]), read_record(ledger, Review)
    dates = {search.file: search.date for search in read_record(findings, Ranked).whole.searches}
    added = when_added(table, review, dates)
    contents = database_files(table, review, added, load(CollectionFacts, facts).notice)
    for file in files:
        write_bytes(file, contents[file.name])
    store.write_result(history, next_history(table, review, added))
