"""The check of what screeners have entered, before any job starts."""

from collections.abc import Collection

from corpuscope.core.output.folder import WORK
from corpuscope.plan.recipes import recipe_file
from corpuscope.plan.run import Run
from corpuscope.screening.duplicates.merges import read_rulings
from corpuscope.screening.ledger.decision_files import check_decisions
from corpuscope.screening.ledger.marks import Team
from corpuscope.screening.records.decisions import read_votes
from corpuscope.screening.records.exports import read_record_files


def check_entries(run: Run, names: Collection[str]) -> None:
    """Every bad cell among the decisions and merges is named now, rather than one in each attempt."""
    for name in (name for name in run.collections if name in names):
        entry = run.collections[name].entry
        # A recipe is written after this check, so its files have passed. A long history is slow to read again.
        if not (run.config.out / WORK / recipe_file(run, name, "read_records")).exists():
            read_rulings(entry.merges)
            for file in read_record_files(entry.history, entry.sheet, entry.encoding):
                read_votes(file, entry.label)
        if entry.decisions:
            team = Team.of(entry.screeners, entry.per_record)
            check_decisions(entry.decisions, entry.candidates, team, entry.sheet, entry.encoding)
