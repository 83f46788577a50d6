from pathlib import Path

from corpuscope.screening.jobs import RankerJob
from corpuscope.screening.ranking.rank import Screen
from corpuscope.screening.ranking.rankers.settled import write_settled
from corpuscope.screening.ranking.validation import write_validation


def main(recipe: RankerJob, records: Path, vectors: list[Path], validation: Path, settled: Path) -> None:
    screen = Screen.load(records, vectors)
    ranker = screen.ranker(recipe.ranker, recipe.positive_weight)
    write_validation(validation, screen.validate(ranker, recipe.seed))
    write_settled(settled, screen.settled(ranker))
