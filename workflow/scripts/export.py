from pathlib import Path

from corpuscope.core.output.outputs import SHEETS
from corpuscope.core.storage import store
from corpuscope.core.storage.files import write_bytes
from corpuscope.core.storage.records import load, read_record
from corpuscope.screening.findings import CollectionFacts
from corpuscope.screening.jobs import ReviewJob
from corpuscope.screening.ledger.ledger import SCREENING
from corpuscope.screening.ledger.team import conflicts_table, ledger_table
from corpuscope.screening.sheets.export import full_list, merges_workbook, ranked_files, ranked_overview, team_files
from corpuscope.screening.sheets.later import later_sheets
from corpuscope.screening.stages.protocol import read_protocol
from corpuscope.screening.stages.review import Review
from corpuscope.screening.stages.rules import Rules


def main(
    recipe: ReviewJob,
    records: Path,
    suggestions: list[Path],
    ranking: Path,
    ledger: Path,
    possible: Path,
    pairs: Path,
    sheets: list[Path],
    team: Path,
    decisions: Path,
    conflicts: Path,
    overview: Path,
) -> None:
    (table, facts), review = store.read_frame(records, without=["text"]), read_record(ledger, Review)
    decided = review.screening
    ranked = full_list(store.read_frame(ranking)[0], table, store.read_frame(possible)[0])
    notice = load(CollectionFacts, facts).notice
    rules = Rules.of(read_protocol(recipe.protocol), recipe.codes, table)
    suggested = store.read_frame(suggestions[0])[0] if suggestions else table[:0]
    contents = ranked_files(ranked, decided, notice, rules.reasons(SCREENING))
    contents |= team_files(ranked, decided, notice, rules.reasons(SCREENING)) | later_sheets(
        table, review, rules, suggested, notice
    )
    contents[SHEETS["merges"]] = merges_workbook(store.read_frame(pairs)[0], notice)
    for file in sheets:
        write_bytes(file, contents.pop(file.name))
    team.mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        write_bytes(team / name, content)
    store.write_result(decisions, ledger_table(decided, ranked))
    store.write_result(conflicts, conflicts_table(decided, ranked))
    store.write_result(overview, ranked_overview(ranked, decided))
