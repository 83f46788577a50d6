from dataclasses import asdict, replace
from pathlib import Path

import pandas as pd

from corpuscope.core.storage import store
from corpuscope.core.storage.files import write_json
from corpuscope.core.storage.records import load, write_record
from corpuscope.journal import account
from corpuscope.journal.fold import State
from corpuscope.journal.reading import read_file
from corpuscope.screening.counts import prisma_table
from corpuscope.screening.findings import CollectionFacts, Ranked
from corpuscope.screening.jobs import RankJob
from corpuscope.screening.ledger.fold import ledger_of, remarks, standing_events
from corpuscope.screening.ledger.identity import Candidates
from corpuscope.screening.ranking.rankers.settled import read_settled
from corpuscope.screening.ranking.validation import read_validation
from corpuscope.screening.round import next_round
from corpuscope.screening.stages.flow import later_steps, whole_review
from corpuscope.screening.stages.own_columns import past_inclusions
from corpuscope.screening.stages.protocol import read_protocol
from corpuscope.screening.stages.review import left_behind, review_of
from corpuscope.screening.stages.rules import Rules
from corpuscope.screening.stages.searches import read_searches, searches_table
from corpuscope.screening.stopping.late import with_late_records


def main(
    name: str,
    recipe: RankJob,
    records: Path,
    snapshot: Path,
    vectors: list[Path],
    validation: Path,
    settled: Path,
    ranking: Path,
    findings: Path,
    ledger: Path,
    settings: Path,
    tables: list[Path],
) -> None:
    (table, stored), given = store.read_frame(records, without=["text"]), recipe.screening
    candidates = Candidates(table)
    state = State(candidates.record_of, read_file(snapshot))
    decided = ledger_of(state, candidates, recipe.team, name)
    decided = with_late_records(decided, len(candidates.listed), given.recall, given.confidence)
    rules = Rules.of(read_protocol(recipe.protocol), recipe.codes, table)
    review = review_of(state, candidates, decided, rules)
    # Only an inclusion's fields are needed from here on, and they are the largest column.
    table = table.assign(fields=table.fields.where(table.included.fillna(False), "[]"))
    values = store.read_vectors(vectors[0])[0] if vectors else None
    result = next_round(
        table,
        values,
        decided,
        read_validation(validation),
        settled=read_settled(settled),
        **given.model_dump(exclude={"paper_ranker", "sigma"}),
    )

    counting, unplaced = standing_events(state, candidates)
    unplaced |= left_behind(state, review, candidates)
    counting -= unplaced.keys()
    facts = load(CollectionFacts, stored)
    notes = account.notes(state, counting, len(unplaced), recipe.passed, name) + remarks(state, candidates)
    journal = account.journal_facts(state, len(unplaced))
    facts = replace(facts, inputs=facts.inputs + recipe.confirmed_files(), notes=notes + facts.notes, journal=journal)
    searches = read_searches(recipe.searches, table)
    is_new = result.findings.new_review
    whole = whole_review(table, review, searches, is_new=is_new, has_searches=bool(recipe.searches))
    found = {
        "searches": searches_table(searches, table, review.included, set(past_inclusions(table).id)),
        "counts": pd.DataFrame(asdict(result.findings.counts).items(), columns=["step", "records"]),
        "prisma": pd.concat([prisma_table(result.findings.prisma), later_steps(whole)]),
        "second_look": result.second_look,
        "journal": account.journal_table(state, counting),
        "unplaced": account.unplaced_table(state, unplaced),
    }
    for file in tables:
        store.write_result(file, found[file.stem])
    write_record(ledger, review)
    job, files = recipe.model_dump(mode="json"), [file.name for file in vectors]
    write_json(
        settings,
        {"job": job, "rules": {"protocol": rules.protocol.model_dump(), "codes": rules.codes}, "vectors": files},
    )
    store.write_frame(ranking, result.ranking)
    gain = result.past_gain
    write_record(findings, Ranked(result.findings, facts, whole, gain["share_read"].tolist(), gain["recall"].tolist()))
