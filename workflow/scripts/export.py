from pathlib import Path

from corpuscope.core.output.outputs import SHEETS
from corpuscope.core.storage import store
from corpuscope.core.storage.files import write_bytes
from corpuscope.core.storage.records import load, read_record
from corpuscope.screening.findings import CollectionFacts
from corpuscope.screening.ledger.fold import Ledger
from corpuscope.screening.ledger.team import conflicts_table, ledger_table
from corpuscope.screening.sheets.export import full_list, merges_workbook, ranked_files, ranked_overview, team_files
from corpuscope.screening.sheets.next_history import next_history


def main(
    records: Path,
    ranking: Path,
    ledger: Path,
    possible: Path,
    pairs: Path,
    sheets: list[Path],
    team: Path,
    decisions: Path,
    conflicts: Path,
    history: Path,
    overview: Path,
) -> None:
    (table, facts), decided = store.read_frame(records), read_record(ledger, Ledger)
    ranked = full_list(store.read_frame(ranking)[0], table, store.read_frame(possible)[0])
    notice = load(CollectionFacts, facts).notice
    contents = ranked_files(ranked, decided, notice)
    contents[SHEETS["merges"]] = merges_workbook(store.read_frame(pairs)[0], notice)
    for file in sheets:
        write_bytes(file, contents[file.name])
    team.mkdir(parents=True, exist_ok=True)
    for name, content in team_files(ranked, decided, notice).items():
        write_bytes(team / name, content)
    store.write_result(decisions, ledger_table(decided, ranked))
    store.write_result(conflicts, conflicts_table(decided, ranked))
    store.write_result(history, next_history(table, decided))
    store.write_result(overview, ranked_overview(ranked))
