from collections import defaultdict

import numpy as np
import pandas as pd

from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.study import Result
from corpuscope.audit.stats import metrics
from corpuscope.audit.studies.baselines import BaselineFindings, Baselines

FEWEST_VOTES = 30


def against_the_others(votes: pd.DataFrame, about: CorpusFacts) -> float | None:
    """Each vote is scored as a model's answer is: against the others' label, or where they tie against each of
    their votes.
    """
    ballots, column = defaultdict(list), {name: number for number, name in enumerate(about.classes)}
    for order, labels in zip(votes.order, votes.labels, strict=True):
        ballots[order].append(tuple(labels))
    cast = [
        (own, ballot[:place] + ballot[place + 1 :])
        for ballot in ballots.values()
        if len(ballot) > 1
        for place, own in enumerate(ballot)
    ]
    if len(cast) < FEWEST_VOTES:
        return None
    truth, said = np.zeros((2, len(cast), len(column) + 1))  # the last is for a class that never won
    for row, (own, others) in enumerate(cast):
        against = others if (winner := about.kind.winner(others)) is None else [winner]
        said[row, [column.get(name, -1) for name in own]] = 1
        for labels in against:
            truth[row, [column.get(name, -1) for name in labels]] += 1 / len(against)
    return float(metrics.weighted_f1(metrics.tally(truth, said > 0, truth.shape[1])))


def analyse(evidence: Evidence) -> Result[BaselineFindings]:
    about = evidence.about
    found = Baselines(
        about.kind.guessing_f1(evidence.truth[evidence.rows.fold >= 0]), against_the_others(evidence.votes, about)
    )
    rows = [("every label" if about.multi_label else "the most frequent class", found.guessing)]
    rows += [("one annotator against the others", found.annotator or 0)] * (found.annotator is not None)
    return Result(BaselineFindings(found), {"baselines": pd.DataFrame(rows, columns=["baseline", "weighted_f1"])})
