from pathlib import Path

from corpuscope.core.storage import store
from corpuscope.core.storage.records import read_record, write_record
from corpuscope.screening.findings import Coded
from corpuscope.screening.jobs import CodingJob
from corpuscope.screening.stages.coding import suggest
from corpuscope.screening.stages.protocol import read_protocol
from corpuscope.screening.stages.review import Review
from corpuscope.screening.stages.rules import Rules


def main(recipe: CodingJob, records: Path, ledger: Path, suggestions: Path, tables: list[Path], findings: Path) -> None:
    table = store.read_frame(records)[0]
    rules = Rules.of(read_protocol(recipe.protocol), recipe.codes, table)
    suggested, facts, *results = suggest(table, read_record(ledger, Review), rules, recipe.seed)
    for file, result in zip(tables, results, strict=True):
        store.write_result(file, result)
    store.write_frame(suggestions, suggested)
    write_record(findings, Coded(facts))
