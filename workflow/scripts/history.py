from pathlib import Path

from corpuscope.core.job import Recipe
from corpuscope.core.storage import store
from corpuscope.screening.ranking.rank import Screen
from corpuscope.screening.replay.history import history_study


def main(recipe: Recipe, records: Path, vectors: list[Path], history: Path) -> None:
    screen, settings = Screen.load(records, vectors), recipe.config.screening
    ranker = screen.ranker(settings.ranker, settings.positive_weight)
    store.write_result(history, history_study(screen, ranker, recipe.config.seed))
