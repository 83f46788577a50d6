from pathlib import Path

from corpuscope.core.storage import store
from corpuscope.screening.jobs import RankerJob
from corpuscope.screening.ranking.rank import Screen
from corpuscope.screening.replay.history import history_study


def main(recipe: RankerJob, records: Path, vectors: list[Path], history: Path) -> None:
    screen = Screen.load(records, vectors)
    ranker = screen.ranker(recipe.ranker, recipe.positive_weight)
    store.write_result(history, history_study(screen, ranker, recipe.seed))
