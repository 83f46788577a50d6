from dataclasses import asdict, replace
from pathlib import Path

import pandas as pd

from corpuscope.core.files.source import open_all
from corpuscope.core.storage import store
from corpuscope.core.storage.records import load, write_record
from corpuscope.screening.counts import prisma_table
from corpuscope.screening.findings import CollectionFacts, Ranked
from corpuscope.screening.jobs import RankJob
from corpuscope.screening.ledger.fold import ledger_and_sources
from corpuscope.screening.ledger.marks import Team
from corpuscope.screening.ranking.validation import read_validation
from corpuscope.screening.round import next_round


def main(
    recipe: RankJob,
    records: Path,
    vectors: list[Path],
    validation: Path,
    ranking: Path,
    findings: Path,
    ledger: Path,
    sources: Path,
    prisma: Path,
    counts: Path,
    second_look: Path,
) -> None:
    table, stored = store.read_frame(records)
    team = Team.of(recipe.screeners, recipe.per_record)
    decided, read = ledger_and_sources(open_all(recipe.paths, recipe.encoding), table, team)
    table = table.drop(columns=["fields", "text"])  # the largest columns, which ranking does not need
    settings = recipe.screening.model_dump(exclude={"paper_ranker", "sigma"})
    values = store.read_vectors(vectors[0])[0] if vectors else None
    result = next_round(table, values, decided, read_validation(validation), **settings)
    facts = load(CollectionFacts, stored)
    facts = replace(facts, inputs=facts.inputs + recipe.confirmed_files(), notes=facts.notes + decided.notes)
    store.write_result(counts, pd.DataFrame(asdict(result.findings.counts).items(), columns=["step", "records"]))
    store.write_result(prisma, prisma_table(result.findings.prisma))
    write_record(ledger, decided)
    write_record(sources, replace(read, vectors=vectors[0].name if vectors else ""))
    store.write_result(second_look, result.second_look)
    store.write_frame(ranking, result.ranking)
    gain = result.past_gain
    write_record(findings, Ranked(result.findings, facts, gain["share_read"].tolist(), gain["recall"].tolist()))
