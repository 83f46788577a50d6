"""Copies of a text on both sides of the split, and what a careless split by sentence would add to the score."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from corpuscope.audit.framework.study import Result, Study
from corpuscope.audit.framework.trial import Draw, Grid, Trial
from corpuscope.audit.stats.trust import Tested
from corpuscope.audit.studies import split
from corpuscope.core.report.parts import Part, Section, text

if TYPE_CHECKING:
    from corpuscope.audit.data.corpus import Corpus
    from corpuscope.audit.framework.evidence import Evidence
    from corpuscope.audit.framework.page import AuditPage

# Either puts the score without the copies on the card.
MANY_COPIES, NOTABLE_CHANGE = 0.05, 0.01


@dataclass(frozen=True)
class Leaks:
    repeated_rows: int
    exact_across_folds: int
    near_across_folds: int
    conflicting_texts: int


@dataclass(frozen=True)
class LeakyScores:
    f1_by_sentence: float | None = None
    inflation: float | None = None
    copied_share: float | None = None  # of the test rows, those with a copy among their training rows
    f1_without_copies: float | None = None


@dataclass(frozen=True)
class LeakageFindings:
    leakage: Leaks
    trust: LeakyScores


def lay_out(grid: Grid) -> list[Trial]:
    return [Trial("split_sentences", "all", fold) for fold in grid.folds]


def by_sentences(corpus: Corpus, trial: Trial, seed: int) -> Draw:
    """The leaky split, which ignores documents and copies. Its folds share one shuffle."""
    shuffled = trial._replace(fold=0).random(seed).permutation(len(corpus.labels))
    if corpus.folds.min() >= 0:
        test = np.sort(shuffled[trial.fold :: corpus.splitter.get_n_splits()])
    else:
        test = np.sort(shuffled[corpus.folds == trial.fold])
    train = np.setdiff1d(corpus.labelled_rows, test)
    return Draw(len(np.unique(corpus.groups[train])), train, corpus.labels[train], test)


def analyse(evidence: Evidence) -> Result[LeakageFindings]:
    import pandas as pd

    from corpuscope.audit.data.splits.leakage import find_leaks
    from corpuscope.audit.data.splits.order import same_text_key
    from corpuscope.audit.data.votes.ties import is_tied

    rows, classes = evidence.rows, evidence.about.classes
    leaks, keys = find_leaks(rows), rows.text.map(same_text_key)
    tied = is_tied(rows)  # such a row has no label to be in conflict, or to give away
    leaks = leaks[~(tied[leaks.other] | (tied[leaks.row] & (leaks.kind == "conflict")))].reset_index(drop=True)
    counts = Leaks(
        repeated_rows=keys.duplicated().sum(),
        exact_across_folds=(leaks.kind == "exact").sum(),
        near_across_folds=(leaks.kind == "near").sum(),
        conflicting_texts=keys.iloc[leaks.row[leaks.kind == "conflict"]].nunique(),
    )
    tested, means = Tested.by(evidence.fits), evidence.table("overall").groupby("study").weighted_f1.mean()
    copied = np.isin(tested.rows, leaks.row[leaks.kind != "conflict"])
    without = None if copied.all() else tested.only(~copied).scores(evidence.truth, len(classes)).mean()
    scores = LeakyScores(means["split_sentences"], means["split_sentences"] - means["split"], copied.mean(), without)
    named = rows.assign(label=np.where(tied, "", evidence.about.names[rows.label]))[
        ["id", "document", "fold", "label", "text"]
    ]
    row, other = (named.iloc[leaks[side]].reset_index(drop=True) for side in ("row", "other"))
    table = pd.concat([leaks.kind, row, other.add_prefix("other_")], axis=1)
    return Result(LeakageFindings(counts, scores), {"leakage": table})


def report(found: LeakageFindings, page: AuditPage) -> Part:
    leaks, scores, whole = found.leakage, found.trust, page.evidence.found(split.SplitFindings)
    assert whole and scores.copied_share is not None
    copies = f"{scores.copied_share:.0%} of the test rows have a copy or a near copy among the training rows"
    if scores.f1_without_copies is None:
        copies, notable = f"{copies}, so the score says nothing about new texts.", True
    else:
        copies += f"; without them F1 is {scores.f1_without_copies:.3f}."
        notable = scores.copied_share >= MANY_COPIES or whole.trust.f1 - scores.f1_without_copies >= NOTABLE_CHANGE
    caption = "Rows that copy another: with a different label (conflict), or in another fold (exact, near)."
    blocks = text(
        f"Rows with an exact copy in another fold: {leaks.exact_across_folds:,}.",
        f"With a near copy: {leaks.near_across_folds:,}.",
        copies if scores.copied_share else "",
        f"Texts that occur with different labels: {leaks.conflicting_texts:,}.",
        f"A split by sentence, which ignores documents and copies, scores {scores.f1_by_sentence:.3f}",
        f"({scores.inflation:+.3f}).",
    ) + page.table("leakage", caption, ["kind", "id", "label", "text", "other_id", "other_label"])
    return Part(
        sections=[Section("trust", split.TITLE, blocks)],
        cautions={split.QUESTION: copies} if notable else {},
        methods=copies if notable else "",
    )


STUDY = Study(
    findings=LeakageFindings,
    analyse=analyse,
    report=report,
    place=41,
    trials=lay_out,
    series={"split_sentences": by_sentences},
    tables=("leakage",),
    reads=("scores",),
    fits_of=("split",),
    needs=("split",),
    memory_mb=(500, 60),
    minutes=(5, 0.5),
)
