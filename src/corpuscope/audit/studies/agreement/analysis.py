import numpy as np
import pandas as pd

from corpuscope.audit.data.votes import table as raw
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.study import Result
from corpuscope.audit.stats.trust import Estimate
from corpuscope.audit.studies.agreement import AgreementFindings, Annotators, DisputedPair
from corpuscope.audit.studies.agreement.alpha import Pair, Votes
from corpuscope.audit.studies.agreement.disputes import dispute_table


def analyse(evidence: Evidence) -> Result[AgreementFindings]:
    votes, team, alpha, kappas = evidence.votes, None, dict[str, Estimate](), list[Pair]()
    disputes, pairs = dispute_table(evidence), raw.disputed_pairs(votes)
    if votes.order.duplicated().any():
        cast = Votes.of(votes[["order", "document", "annotator", "labels"]].itertuples(index=False))
        alpha, kappas = cast.alpha(), cast.kappas()
        if evidence.about.scale:
            alpha[""] = cast.ordinal_alpha(evidence.about.scale)
        team = Annotators(
            unsettled=(disputes.adjudicated == "").sum(),
            annotators=len(set(cast.annotators) - {""}),
            texts=cast.texts.max() + 1,
            disputes=len(disputes),
            alpha=None if np.isnan(alpha[""].value) else alpha[""],
            f1_against_each_other=cast.f1_against_each_other(),
            commonest_dispute=DisputedPair(*pairs.iloc[0]) if len(pairs) else None,
        )
    by_class = pd.DataFrame(
        [(label, *vars(found).values()) for label, found in alpha.items()], columns=["label", "alpha", "low", "high"]
    )
    tables = {
        "agreement": by_class.astype(dict.fromkeys(["alpha", "low", "high"], float)),
        "annotator_pairs": pd.DataFrame(kappas, columns=Pair._fields),
        "annotator_confusions": raw.against_the_rest(votes),
        "disputed_pairs": pairs,
        "disagreements": disputes,
        "votes": votes[["id", "document", "annotator", "vote"]],
    }
    return Result(AgreementFindings(team), tables)
