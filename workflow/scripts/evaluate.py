from pathlib import Path

import pandas as pd

from corpuscope.core.storage import store
from corpuscope.core.storage.records import load, write_record
from corpuscope.screening.findings import Evaluation, UpdateScores
from corpuscope.screening.jobs import EvaluationJob
from corpuscope.screening.ranking.rank import Screen
from corpuscope.screening.replay.evaluation import evaluate, table_1


def main(
    recipe: EvaluationJob, records: Path, ranking: Path, replays: list[Path], tables: list[Path], findings: Path
) -> None:
    kept = Screen.load(records, []).records
    replayed, descriptions = zip(*map(store.read_frame, replays), strict=True)
    scored, described = list(replayed), {name: text for entry in descriptions for name, text in entry.items()}
    own = store.read_frame(ranking)[0].merge(kept[["id", "update", "included"]], on="id")
    if recipe.ranker not in described:
        scored.append(own.assign(ranker=recipe.ranker, fields="both", p=own.score))
    summary, gain, thresholds = evaluate(pd.concat(scored), recipe.sigma, recipe.records_per_hour)
    results = {"updates": table_1(kept), "evaluation": summary, "gain": gain, "thresholds": thresholds}
    for file in tables:
        store.write_result(file, results[file.stem])
    evaluation = Evaluation(
        **recipe.model_dump(exclude={"files"}),
        rankers=described,
        recall_at_cutoff=own.included[own.screen].sum() / own.included.sum(),
        rows=load(list[UpdateScores], summary.to_dict("records")),
    )
    write_record(findings, evaluation)
