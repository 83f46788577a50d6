from pathlib import Path

from corpuscope.core.storage import store
from corpuscope.journal.folder import FOLDER
from corpuscope.journal.intake import Intake
from corpuscope.journal.snapshot import Passed, open_passed, take_in, write_snapshot
from corpuscope.screening.jobs import DecisionsJob
from corpuscope.screening.ledger.identity import Candidates
from corpuscope.screening.sheets.intake import SheetIntake
from corpuscope.screening.stages.protocol import read_protocol
from corpuscope.screening.stages.rules import Rules


def main(name: str, recipe: DecisionsJob, records: Path, snapshot: Path, seen: Path) -> None:
    table, out = store.read_frame(records, without=["text"])[0], snapshot.parents[2].resolve()
    candidates, rules = Candidates(table), Rules.of(read_protocol(recipe.protocol), recipe.codes, table)
    journals = {folder.parent.name: folder for folder in out.glob(f"*/{FOLDER}")}

    def take(intake: Intake, passed: Passed) -> None:
        SheetIntake(intake, candidates, recipe.team, rules, name, out, journals).take(passed)
        recipe.confirmed_files()

    passed = open_passed(recipe.decisions, out, recipe.encoding)
    write_snapshot(snapshot, seen, *take_in(recipe.journal, passed, candidates.record_of, take))
