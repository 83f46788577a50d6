"""One round of screening without the workflow, for tests that pass sheets back and forth."""

import io
from dataclasses import dataclass
from functools import cached_property
from unittest import mock
from uuid import uuid4

import numpy as np
import pandas as pd
from support import as_csv, example_rows

from corpuscope.core.output.outputs import SHEETS
from corpuscope.journal.fold import State
from corpuscope.journal.snapshot import open_passed, take_in
from corpuscope.screening.chapter.answers import screening_answers
from corpuscope.screening.config import CollectionEntry
from corpuscope.screening.duplicates.merges import read_rulings
from corpuscope.screening.duplicates.possible_duplicates import possible_duplicates
from corpuscope.screening.duplicates.removal import remove_duplicates
from corpuscope.screening.findings import RoundFindings
from corpuscope.screening.ledger.fold import ledger_of
from corpuscope.screening.ledger.identity import Candidates
from corpuscope.screening.ledger.ledger import Ledger
from corpuscope.screening.ledger.marks import Team
from corpuscope.screening.ranking.rank import Screen
from corpuscope.screening.records.collection import Collection, read_collection, records_table
from corpuscope.screening.records.decisions import read_votes
from corpuscope.screening.records.votes import outcome
from corpuscope.screening.round import next_round
from corpuscope.screening.sheets.export import full_list, ranked_csv, ranked_files, team_files
from corpuscope.screening.sheets.intake import SheetIntake
from corpuscope.screening.sheets.next_history import next_history
from corpuscope.screening.sheets.sheet import blind_list, original_fields, whole_list
from corpuscope.screening.stages.protocol import Protocol
from corpuscope.screening.stages.review import Review, review_of
from corpuscope.screening.stages.rules import Rules
from corpuscope.screening.stopping.late import with_late_records

SETTINGS = {"ranker": "logistic", "positive_weight": 80, "recall": 0.8, "confidence": 0.95}
PAST = example_rows("synthetic_trials.csv")[:60]


def paper(number, **changes):
    title = f"Survey number {number} of consent in clinics of the north"
    return {"id": str(number), "title": title, "abstract": "", "year": "2020", "doi": "", "pmid": ""} | changes


SEARCH = [paper(number) for number in range(60)]


class Shuffler:
    """A ranker that costs nothing, and whose order changes with every decision that it learns from."""

    description = "a shuffle"

    def fit(self, rows, included, worth=None):
        scores = np.random.default_rng([len(rows), int(included.sum())]).random(1000)
        return lambda rows, titles_only=False: scores[rows]


@dataclass
class Screened:
    facts: RoundFindings
    ledger: Ledger
    collection: Collection
    records: pd.DataFrame
    ranked: pd.DataFrame
    state: State
    review: Review
    rules: Rules

    @property
    def next_history(self):
        return next_history(self.records, self.review, {})

    def blind(self, person):
        return blind_list(self.ranked, self.ledger, person).astype(str)

    @cached_property
    def files(self):
        return ranked_files(self.ranked, self.ledger, "") | team_files(self.ranked, self.ledger, "")

    def table(self, name):
        return pd.read_excel(io.BytesIO(self.files[name]), dtype=str, keep_default_na=False, engine="calamine")

    @cached_property
    def sheet(self):
        content = ranked_csv(whole_list(self.ranked, self.ledger), original_fields(self.ranked.fields))
        return pd.read_csv(io.BytesIO(content), dtype=str, keep_default_na=False)

    @property
    def cards(self):
        sheets = SHEETS | {name.partition(".")[0]: name for name in self.files if name not in SHEETS.values()}
        answers = screening_answers(self.facts, sheets=sheets, background=False, records_per_hour=60)
        return {answer.question: f"{answer.headline} {answer.detail}" for answer in answers}

    @property
    def progress(self):
        decided = self.facts.decided
        return decided.records, decided.included, decided.skipped, decided.before_restart


def screened(
    write,
    *searches,
    sheets=(),
    past=PAST,
    merges=(),
    screeners=(),
    per_record=None,
    journal=None,
    protocol=None,
    codes=(),
):
    """The files are rows, tables or bytes. Without a `journal`, the run shares nothing else with the one before it."""

    def saved(name, content):
        if isinstance(content, pd.DataFrame):
            content = content.to_csv(index=False)
        return write(name, as_csv(content) if isinstance(content, list) else content)

    def all_saved(stem, contents):
        return [saved(f"{stem}{number}.csv", content) for number, content in enumerate(contents)]

    entry = CollectionEntry(history=[saved("past.csv", past)], candidates=all_saved("search", searches))
    collection = read_collection(entry)
    remove_duplicates(collection, "stop", read_rulings(all_saved("merges", merges)))
    records = records_table(collection.entries, collection.apart)
    candidates, team, out = Candidates(records), Team.of(screeners, per_record), entry.history[0].parent
    rules = Rules.of(protocol or Protocol(), codes, records)
    files = [saved(*each) for each in sheets.items()] if isinstance(sheets, dict) else all_saved("mine", sheets)
    state, _ = take_in(
        journal or out / uuid4().hex,
        open_passed(files, out, None),
        candidates.record_of,
        lambda intake, passed: SheetIntake(intake, candidates, team, rules, "c", out).take(passed),
    )
    ledger = with_late_records(ledger_of(state, candidates, team, "c"), len(candidates.listed), 0.8, 0.95)
    with mock.patch("corpuscope.screening.ranking.rankers.make", return_value=Shuffler()):
        result = next_round(
            records, None, ledger, Screen.of(records).validate(Shuffler(), 0), cutoff="cautious", **SETTINGS
        )
    ranked = full_list(result.ranking, records, possible_duplicates(collection))
    counts, flow = result.findings.counts, result.findings.prisma
    assert sum(vars(counts).values()) == 2 * counts.read == 2 * (records.role == "candidate").sum()
    assert (
        flow.duplicates + flow.already_screened + flow.unread + flow.unfinished + flow.screened
        == flow.identified
        == counts.read
    )
    return Screened(
        result.findings, ledger, collection, records, ranked, state, review_of(state, candidates, ledger, rules), rules
    )


def read_on(sheet, inclusions, exclusions):
    sheet, words = sheet.copy(), ["include"] * inclusions + ["exclude"] * exclusions
    sheet.loc[sheet.index[sheet.decision == ""][: len(words)], "decision"] = words
    return sheet


def with_cells(sheet, row, **cells):
    sheet = sheet.copy()
    sheet.loc[row, list(cells)] = list(cells.values())
    return sheet


def read_decisions(file, label):
    return [outcome(votes) for votes in read_votes(file, label)]
