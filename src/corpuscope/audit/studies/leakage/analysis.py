import numpy as np
import pandas as pd

from corpuscope.audit.data.splits.leakage import find_leaks
from corpuscope.audit.data.splits.order import same_text_key
from corpuscope.audit.data.votes.ties import is_tied
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.study import Result
from corpuscope.audit.stats.trust import Tested
from corpuscope.audit.studies.leakage import LeakageFindings, Leaks, LeakyScores


def analyse(evidence: Evidence) -> Result[LeakageFindings]:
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
