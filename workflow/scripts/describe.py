from pathlib import Path

import pandas as pd

from corpuscope.audit.data.account import Origin, give_account
from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.data.own_rows import corrected_rows
from corpuscope.audit.data.read.declared import read_declared
from corpuscope.audit.data.votes.table import votes_table
from corpuscope.audit.jobs import DataJob
from corpuscope.core.fetch.fetched import downloaded_files, downloads_as_inputs
from corpuscope.core.storage import records, store


def main(
    recipe: DataJob,
    fetched: list[Path],
    downloads: Path,
    corpus: Path,
    pool: Path,
    votes: Path,
    labels: Path,
    corrected: Path,
    skipped: Path,
    facts: Path,
) -> None:
    entry = recipe.entry
    downloaded, keep_cells = downloaded_files(fetched, downloads), bool(entry.corrections)
    dataset, corrections, warnings = read_declared(entry, recipe.published, downloaded, keep_cells=keep_cells)
    inputs = recipe.confirmed_files() + downloads_as_inputs(fetched)
    pinned = all(source.sha256 or source.git_blob_id for source in recipe.sources)
    origin = Origin(recipe.published, entry.term, recipe.notice, inputs, pinned, entry.vote)
    rows, about = store.read_frame(corpus)
    account = give_account(dataset, rows, records.load(CorpusFacts, about), origin, warnings)
    store.write_frame(votes, votes_table(dataset, corrections))
    store.write_result(corrected, corrected_rows(dataset, corrections) if keep_cells else pd.DataFrame())
    store.write_frame(pool, account.pool)
    store.write_result(labels, account.labels)
    store.write_result(skipped, account.skipped)
    records.write_record(facts, account.facts)
