"""An account of a data set as it was read: its classes, what was set aside, and what a reader should know."""

import sys
from dataclasses import astuple, dataclass

import pandas as pd

from corpuscope.audit import paper
from corpuscope.audit.data.cautions import cautions, class_counts
from corpuscope.audit.data.facts import CorpusFacts, DataFacts, FileFacts
from corpuscope.audit.data.read.model import Dataset, Example
from corpuscope.audit.data.splits.order import in_reading_order
from corpuscope.core.job import InputFile
from corpuscope.core.storage.records import load


@dataclass(frozen=True)
class Origin:
    published: str
    term: str | None
    notice: str
    inputs: list[InputFile]
    pinned: bool  # whether every download has a known checksum
    vote: str


@dataclass(frozen=True)
class Account:
    facts: DataFacts
    labels: pd.DataFrame
    skipped: pd.DataFrame
    pool: pd.DataFrame


def give_account(
    dataset: Dataset, corpus: pd.DataFrame, about: CorpusFacts, origin: Origin, warnings: list[str]
) -> Account:
    """`warnings` are about the journal."""
    labels, notes = paper.beside_table_1(class_counts(corpus, about), origin.published, origin.term)
    if not origin.pinned:
        notes.append("No checksum is known for this term's file; it is pinned by its commit alone.")
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)

    facts = DataFacts(
        rows=len(corpus) - about.ties,
        documents=about.documents,
        pool=len(dataset.pool),
        corrected=(corpus.label != corpus.original).sum(),
        published=origin.published,
        notice=origin.notice,
        notes=warnings + notes + cautions(dataset, corpus, about) + dataset.notes,
        files=load(list[FileFacts], dataset.files),
        inputs=origin.inputs,
        ties=len(dataset.tied),
        adjudicated=len(dataset.admitted),
        multi_label=about.multi_label,
        vote=origin.vote,
    )
    skipped = pd.DataFrame(map(astuple, dataset.skipped), columns=["file", "place", "reason"])
    pool = pd.DataFrame(in_reading_order(dataset.pool), columns=Example._fields, dtype="str")
    return Account(facts, labels, skipped, pool.astype({"order": int, "sequence": float}))
