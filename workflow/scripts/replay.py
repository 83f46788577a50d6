from pathlib import Path

from corpuscope.core.storage import store
from corpuscope.screening.jobs import ReplayJob
from corpuscope.screening.ranking.rank import Screen
from corpuscope.screening.replay.evaluation import replayed


def main(recipe: ReplayJob, records: Path, ranker: str, fields: str, scores: Path) -> None:
    table, description = replayed(Screen.load(records, []), ranker, fields, recipe.positive_weight)
    store.write_frame(scores, table, {ranker: description})
