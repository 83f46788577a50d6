from pathlib import Path

from corpuscope.core.job import Recipe
from corpuscope.core.storage import store
from corpuscope.screening.ranking.rank import Screen
from corpuscope.screening.replay.evaluation import replayed


def main(recipe: Recipe, records: Path, ranker: str, fields: str, scores: Path) -> None:
    table, description = replayed(Screen.load(records, []), ranker, fields, recipe.config.screening.positive_weight)
    store.write_frame(scores, table, {ranker: description})
