from pathlib import Path

from corpuscope.audit.data.labels.correction_sheets import take_corrections
from corpuscope.audit.data.labels.row_keys import RowIndex
from corpuscope.audit.data.read.declared import read_uncorrected
from corpuscope.audit.jobs import CorrectionsJob
from corpuscope.core.fetch.fetched import downloaded_files
from corpuscope.journal.intake import Intake
from corpuscope.journal.snapshot import Passed, open_passed, take_in, write_snapshot


def main(recipe: CorrectionsJob, fetched: list[Path], downloads: Path, snapshot: Path, seen: Path) -> None:
    dataset = read_uncorrected(recipe.entry, recipe.published, downloaded_files(fetched, downloads))
    index = RowIndex.of(dataset)

    def take(intake: Intake, passed: Passed) -> None:
        take_corrections(intake, passed, dataset, index)
        recipe.confirmed_files()

    passed = open_passed(recipe.entry.corrections, snapshot.parents[2].resolve(), recipe.entry.encoding)
    write_snapshot(snapshot, seen, *take_in(recipe.journal, passed, index.place_of, take))
