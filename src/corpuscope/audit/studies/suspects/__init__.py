"""Which labels are wrong? Every label is ranked by the evidence against it, and the worst go to a workbook."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from corpuscope.audit.framework.study import Result, Study
from corpuscope.audit.stats.skill import Skill
from corpuscope.audit.studies.suspects.review_yield import Reviewed, reviewed
from corpuscope.core.errors import listing
from corpuscope.core.report.parts import CANNOT_TELL, Answer, Part, Section, text
from corpuscope.core.report.words import count, series

if TYPE_CHECKING:
    import pandas as pd

    from corpuscope.audit.framework.evidence import Evidence
    from corpuscope.audit.framework.page import AuditPage

QUESTION = "Which labels are wrong?"
STRONG_DOUBT = 0.9
FIRST_REVIEW = 100  # rows; about an hour's reading
MAIN_PAIR, FEW_SUSPECTS = 0.33, 15  # a pair of labels is a finding from this share of at least this many suspects


@dataclass(frozen=True)
class Suspects:
    """Of the rows that no person has judged yet."""

    disputed: int
    strong: int


@dataclass(frozen=True)
class SuspectFindings:
    suspects: Suspects
    reviewed: Reviewed | None = None
    unlearned: list[str] = field(default_factory=list)  # classes whose rows the models cannot judge
    labels_judged: bool = True  # false where they can judge none
    search_skill: Skill | None = None
    misspelt: dict[str, str] = field(default_factory=dict)  # by a rare class, the one that was probably meant


def _by_pair(doubted: pd.DataFrame) -> pd.DataFrame:
    """Both directions count together, since a fault in the guidelines sends rows both ways."""
    forward = doubted.label < doubted.suggested
    pairs = doubted.assign(
        label=doubted.label.where(forward, doubted.suggested), other=doubted.suggested.where(forward, doubted.label)
    )
    grouped = pairs.assign(strong=pairs.score >= STRONG_DOUBT).groupby(["label", "other"], as_index=False)
    table = grouped.agg(rows=("id", "size"), strong=("strong", "sum"), first_rank=("rank", "min"))
    return table.sort_values("rows", ascending=False, kind="stable")


def analyse(evidence: Evidence) -> Result[SuspectFindings]:
    from corpuscope.audit.framework.fitting import probability_of
    from corpuscope.audit.studies.suspects.doubts import rank_by_label
    from corpuscope.audit.studies.suspects.label_judgement import judge_labels
    from corpuscope.audit.studies.suspects.ranking import rank_suspects
    from corpuscope.audit.studies.suspects.review import review_workbook

    rows, about = evidence.labelled.rows, evidence.about
    probabilities, skill, judged, unlearned, misspelt = judge_labels(evidence)
    ranked = (
        rank_by_label(rows, probabilities, about)
        if about.multi_label
        else rank_suspects(rows, probabilities, about.classes)
    )
    ranked = ranked.assign(checked=rows.confirmed.to_numpy()[ranked.row]).sort_values(
        "checked", kind="stable", ignore_index=True
    )
    ranked["rank"] = ranked.index + 1
    doubted = ranked[(ranked.label != ranked.suggested) & ~ranked.checked]
    doubt = 1 - probability_of(about.truth(rows.original.to_numpy()), probabilities)
    checked, changed = (rows.confirmed & ~rows.admitted).to_numpy(), (rows.label != rows.original).to_numpy()
    counts = Suspects(len(doubted), (doubted.score >= STRONG_DOUBT).sum())
    done = reviewed(doubt, checked, changed) if judged else None
    found = SuspectFindings(counts, done, unlearned, judged, skill, misspelt)
    voted = {label for labels in evidence.votes.labels for label in labels}
    sheets = {"review": review_workbook(rows, ranked, evidence.table("disagreements"), voted, about)}
    return Result(found, {"suspects": ranked.drop(columns="row"), "suspect_pairs": _by_pair(doubted)}, sheets)


def _after_review(done: Reviewed) -> str:
    wrong = f"{done.wrong:,} ({done.wrong / done.checked:.0%})"
    found = f"Of the {count(done.checked, 'label')} that you checked, {wrong} turned out wrong."
    if done.wrong == done.checked:
        return f"{found} Also enter the labels that are right, and the next report can say whether reading on pays."
    if done.share_low is None:
        return f"{found} That is too few to say whether reading on pays."
    verdict = {
        True: "so reading on should still pay",
        False: "so reading on will find few",
        None: "which leaves open whether reading on pays",
    }
    return (
        f"{found} Among the {done.last:,} least doubtful of them the share was {done.share_low:.0%} to "
        f"{done.share_high:.0%} (90% interval), {verdict[done.pays]}."
    )


def _slips(found: SuspectFindings, page: AuditPage) -> str:
    sizes = page.evidence.table("labels").set_index("label").rows
    slips = [
        f"{slip} for {meant} ({count(sizes[slip], 'row')})" for slip, meant in found.misspelt.items() if sizes[slip]
    ]
    return f"Probably misspelt, and first among the suspects: {series(slips, 5)}." if slips else ""


def _unjudged(found: SuspectFindings, page: AuditPage) -> Answer:
    if page.learning.all_failed:
        return page.learning.cannot_tell(QUESTION, _slips(found, page))
    detail = f"The models that check labels learn too little to judge one. {_slips(found, page)}"
    return Answer(QUESTION, CANNOT_TELL, detail.strip(), "suspects")


def answer(found: SuspectFindings, page: AuditPage) -> Answer:
    suspects, sheet, pairs = found.suspects, page.sheet_names["review"], page.evidence.table("suspect_pairs")
    first = count(min(suspects.strong, FIRST_REVIEW), "suspect" if page.data.ties else "row")
    headline = f"Start with the top {first} of {sheet}." if suspects.strong else "No label is clearly wrong."
    if found.reviewed and found.reviewed.pays is False and not _slips(found, page):
        headline = "Few are left to find."
    if found.unlearned and not headline.startswith("Start"):
        headline = f"Cannot tell for {series(found.unlearned, 3)}. In the other classes, {headline.lower()}"
    detail = [
        _slips(found, page),
        _after_review(found.reviewed) if found.reviewed else "",
        f"The models would change {suspects.disputed:,} of {page.data.rows:,} labels, and give {suspects.strong:,} of "
        f"those less than a 10% chance. Many will be hard cases, not errors. {sheet} lists the most doubtful first.",
    ]
    if len(page.about.classes) > 2 and suspects.disputed >= FEW_SUSPECTS:
        label, other, rows = pairs.iloc[0][["label", "other", "rows"]]
        if rows >= MAIN_PAIR * suspects.disputed:
            detail.append(f"{rows:,} lie between {label} and {other}: check how your guidelines tell those two apart.")
    if found.unlearned:
        detail.append(f"The models could not learn {listing(found.unlearned)}, so they do not judge those rows.")
    return Answer(QUESTION, headline, " ".join(filter(None, detail)), "suspects")


def report(found: SuspectFindings, page: AuditPage) -> Part:
    if not found.labels_judged or page.learning.all_failed:
        blocks = text("No model was fit to rank the labels, so the workbook lists only misspellings and disputes.")
        section = Section("suspects", "Suspect labels", blocks + page.files(page.sheet_names["review"]))
        return Part(answers=[_unjudged(found, page)], sections=[section])
    caption = "The score is the models' doubt about the present label, from 0 to 1."
    pairs = "The doubted labels by pair, in either direction. A large pair points to the guidelines more than to slips."
    blocks = text(
        "Open the workbook, pick the right label for each row that you read, and save a copy.",
        "Pass the copy to the next run with --corrections. Your data file is never changed.",
        "Correcting test labels on a model's advice flatters the score, so the next report also scores against the",
        "original labels.",
    )
    blocks += page.files(page.sheet_names["review"]) + page.table(
        "suspect_pairs", pairs, ["label", "other", "rows"], 10
    )
    blocks += page.table("suspects", caption, ["rank", "id", "text", "label", "suggested", "score"])
    return Part(
        answers=[answer(found, page)],
        sections=[Section("suspects", "Suspect labels", blocks)],
        methods="Labels were ranked for review by out-of-fold probabilities from their text and its surroundings, "
        "adjusted for how common each class is, and by conflicts between copies.",
        headlines={"Disputed labels": f"{found.suspects.disputed:,}"},
    )


STUDY = Study(
    findings=SuspectFindings,
    analyse=analyse,
    report=report,
    place=50,
    tables=("suspects", "suspect_pairs"),
    sheets={"review": "review.xlsx"},
    settings=("seed",),
    reads=("vectors", "votes", "predictions"),
    after=("agreement",),
    needs=("annotate",),
    memory_mb=(600, 7),
    minutes=(10, 0.2),
)
