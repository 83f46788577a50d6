import numpy as np
import pandas as pd
from scipy.special import betaincinv

from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.study import Result
from corpuscope.audit.studies.suspects import Reviewed, SuspectFindings, Suspects
from corpuscope.audit.studies.suspects.doubts import rank_suspects
from corpuscope.audit.studies.suspects.label_judgement import judge_labels
from corpuscope.audit.studies.suspects.review import review_workbook

STRONG_DOUBT = 0.9
FEWEST_CHECKED = 10
MOST_JUDGED_BY = 100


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
    rows, about = evidence.labelled.rows, evidence.about
    probabilities, skill, judged, unlearned, misspelt = judge_labels(evidence)
    ranked = rank_suspects(rows, probabilities, about)
    ranked = ranked.assign(checked=rows.confirmed.to_numpy()[ranked.row]).sort_values(
        "checked", kind="stable", ignore_index=True
    )
    ranked["rank"] = ranked.index + 1
    doubted = ranked[(ranked.label != ranked.suggested) & ~ranked.checked]
    doubt = 1 - about.kind.probability_of(about.truth(rows.original.to_numpy()), probabilities)
    checked, changed = (rows.confirmed & ~rows.admitted).to_numpy(), (rows.label != rows.original).to_numpy()
    counts = Suspects(len(doubted), (doubted.score >= STRONG_DOUBT).sum())
    done = reviewed(doubt, checked, changed) if judged else None
    found = SuspectFindings(counts, done, unlearned, judged, skill, misspelt)
    voted = {label for labels in evidence.votes.labels for label in labels}
    sheets = {"review": review_workbook(rows, ranked, evidence.table("disagreements"), voted, about)}
    return Result(found, {"suspects": ranked.drop(columns="row"), "suspect_pairs": _by_pair(doubted)}, sheets)


def reviewed(doubt: np.ndarray, checked: np.ndarray, wrong: np.ndarray) -> Reviewed | None:
    """`doubt` is in each row's label as it was before any correction."""
    rows = np.flatnonzero(checked)
    if len(rows) < FEWEST_CHECKED or wrong[rows].all():
        return Reviewed(len(rows), int(wrong[rows].sum())) if len(rows) else None
    last = rows[np.argsort(doubt[rows], kind="stable")[: min(MOST_JUDGED_BY, max(FEWEST_CHECKED, len(rows) // 2))]]
    found = wrong[last].sum()
    low, high = betaincinv(found + 0.5, len(last) - found + 0.5, [0.05, 0.95])  # Jeffreys' interval
    stronger = (doubt[~checked] > np.median(doubt[last])).sum()
    return Reviewed(len(rows), int(wrong[rows].sum()), len(last), float(low), float(high), int(stronger))
