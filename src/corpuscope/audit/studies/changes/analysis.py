import numpy as np

from corpuscope.audit.data.splits.own_split import text_keys
from corpuscope.audit.data.votes.ties import is_tied
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.study import Result
from corpuscope.audit.studies.changes import ChangesFindings
from corpuscope.audit.studies.changes.comparison import PREDICTED


def analyse(evidence: Evidence) -> Result[ChangesFindings]:
    rows, about = evidence.rows, evidence.about
    snapshot = rows[["document"]].assign(
        text_key=text_keys(rows.text), label=np.where(is_tied(rows), "", about.names[rows.label]), doubted=False
    )
    if evidence.has("suspects"):
        doubted = evidence.table("suspects").query("label != suggested")
        snapshot["doubted"] = (rows.document + rows.text).isin(doubted.document + doubted.text)
    for learner in evidence.working:
        tested, predicted = evidence.tested_by(learner), np.full(len(rows), "", dtype=object)
        predicted[tested.rows] = about.named(tested.predicted[0])
        snapshot[PREDICTED + learner.shown] = predicted
    return Result(ChangesFindings(), {"snapshot": snapshot})
