from dataclasses import replace
from pathlib import Path

import pandas as pd

from corpuscope.audit.data.account import Origin, give_account
from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.data.own_rows import corrected_rows
from corpuscope.audit.data.read.declared import read_uncorrected, with_journal
from corpuscope.audit.data.votes.machines import machines_table
from corpuscope.audit.data.votes.table import votes_table
from corpuscope.audit.jobs import DataJob
from corpuscope.core.fetch.fetched import downloaded_files, downloads_as_inputs
from corpuscope.core.storage import records, store
from corpuscope.journal.account import journal_facts, journal_table, notes, unplaced_table
from corpuscope.journal.snapshot import source_of


def main(
    name: str,
    recipe: DataJob,
    snapshot: list[Path],
    fetched: list[Path],
    downloads: Path,
    corpus: Path,
    pool: Path,
    votes: list[Path],
    labels: Path,
    decided: list[Path],
    skipped: Path,
    facts: Path,
) -> None:
    entry = recipe.entry
    dataset = read_uncorrected(entry, recipe.published, downloaded_files(fetched, downloads), keep_cells=bool(snapshot))
    corrections, found = with_journal(dataset, snapshot)
    passed = [source_of(file, corpus.parents[2].resolve()) for file in entry.corrections]
    warnings = notes(found.state, found.counting, len(found.unplaced), passed, name)
    inputs = recipe.confirmed_files() + downloads_as_inputs(fetched)
    pinned = all(source.sha256 or source.git_blob_id for source in recipe.sources)
    origin = Origin(recipe.published, entry.term, recipe.notice, inputs, pinned, entry.vote)
    rows, about = store.read_frame(corpus)
    account = give_account(dataset, rows, records.load(CorpusFacts, about), origin, warnings)
    store.write_frame(votes[0], votes_table(dataset, corrections))
    store.write_frame(votes[1], machines_table(dataset), {"epsilon": entry.epsilon})
    tables = {
        "corrected": corrected_rows(dataset, corrections) if snapshot else pd.DataFrame(),
        "journal": journal_table(found.state, found.counting),
        "unplaced": unplaced_table(found.state, found.unplaced),
    }
    for file in decided:
        store.write_result(file, tables[file.stem])
    store.write_frame(pool, account.pool)
    store.write_result(labels, records.load(CorpusFacts, about).by_class("labels", account.labels))
    store.write_result(skipped, account.skipped)
    records.write_record(
        facts, replace(account.facts, journal=journal_facts(found.state, len(found.unplaced)) if snapshot else None)
    )
