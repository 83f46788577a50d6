"""The check of what screeners have entered, before any job starts."""

from collections.abc import Collection
from pathlib import Path

from corpuscope.core.output.folder import WORK
from corpuscope.journal.reading import is_journal_file
from corpuscope.journal.snapshot import open_passed
from corpuscope.plan.recipes import recipe_file
from corpuscope.plan.run import Run
from corpuscope.screening.duplicates.merges import read_rulings
from corpuscope.screening.ledger.marks import Team
from corpuscope.screening.records.decisions import read_votes
from corpuscope.screening.records.exports import read_record_files
from corpuscope.screening.sheets.other_tools import is_our_sheet
from corpuscope.screening.sheets.saved_sheet import read_sheet, refuse_bad_cells
from corpuscope.screening.stages.protocol import read_protocol

QUICK_BYTES = 10_000_000  # longer files are left to their job, which names the same faults


def _if_short(files: list[Path]) -> list[Path]:
    return files if sum(file.stat().st_size for file in files) < QUICK_BYTES else []


def check_entries(run: Run, names: Collection[str]) -> None:
    """Every bad cell among the decisions and merges is named now, rather than one in each attempt."""
    for name in (name for name in run.collections if name in names):
        entry = run.collections[name].entry
        # A recipe is written after this check, so its files have passed. A long history is slow to read again.
        if not (run.config.out / WORK / recipe_file(run, name, "read_records")).exists():
            read_rulings(entry.merges)
            for file in read_record_files(_if_short(entry.history), entry.sheet, entry.encoding):
                read_votes(file, entry.label)
        protocol = read_protocol(entry.protocol)
        if entry.decisions and not (run.config.out / WORK / recipe_file(run, name, "take_decisions")).exists():
            team, codes = Team.of(entry.screeners, entry.per_record), [*entry.codes, *protocol.codes]
            files = open_passed(_if_short(entry.decisions), run.config.out, entry.encoding).values()
            refuse_bad_cells(read_sheet(f, team, codes) for f in files if not is_journal_file(f) and is_our_sheet(f))
