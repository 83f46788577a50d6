from dataclasses import asdict, replace

import pandas as pd

from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.study import Result
from corpuscope.audit.studies.machines import FEWEST_PEOPLE, MachineFindings, MachineRow
from corpuscope.audit.studies.machines.alternative import PASSING, alternative_test, closeness, share_agreeing
from corpuscope.core.storage import store


def analyse(evidence: Evidence) -> Result[MachineFindings]:
    cast, facts = store.read_frame(evidence.votes_files[1])
    people = {
        order: dict(zip(own.annotator, own.vote, strict=True)) for order, own in cast[~cast.is_machine].groupby("order")
    }
    score, rows = closeness(evidence.about.scale) if evidence.about.scale else share_agreeing, []
    machines = cast[cast.is_machine].rename(columns={"annotator": "machine"})
    judged = machines[machines.label != ""].assign(agrees=lambda votes: votes.vote == votes.label)
    for name, own in machines.groupby("machine", sort=False):
        texts = [(vote, people.get(order, {})) for order, vote in zip(own.order, own.vote, strict=True)]
        verdict, shared = alternative_test(texts, score, facts["epsilon"]), sum(len(votes) > 1 for _, votes in texts)
        agreement = judged.agrees[judged.machine == name].mean()
        row = MachineRow(name, shared, agreement, None, None, None, verdict.people)
        if verdict.people >= FEWEST_PEOPLE:
            row = replace(row, **verdict._asdict(), passes=verdict.winning_rate >= PASSING)
        rows.append(row)
    by_class = judged.groupby(["machine", "label"], as_index=False).agg(
        texts=("agrees", "size"), agreement=("agrees", "mean")
    )
    instead = judged[~judged.agrees].groupby(["machine", "label"]).vote.agg(lambda votes: votes.mode().iloc[0])
    by_class = by_class.join(instead.rename("confused_with"), on=["machine", "label"])
    disputes = judged[:0]
    if evidence.has("suspects"):
        doubted = evidence.table("suspects").rename(columns={"suggested": "vote"})[
            ["id", "document", "text", "vote", "score"]
        ]
        disputes = judged[~judged.agrees].merge(doubted).sort_values("score", ascending=False, kind="stable")
    tables = {
        "machines": pd.DataFrame(map(asdict, rows)).astype(
            dict.fromkeys(["agreement", "winning_rate", "advantage"], float)
        ),
        "machine_classes": by_class,
        "machine_disputes": disputes[["machine", "id", "document", "text", "label", "vote"]],
    }
    return Result(MachineFindings(rows, facts["epsilon"]), tables)
