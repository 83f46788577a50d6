from pathlib import Path

from corpuscope.core.job import Recipe
from corpuscope.screening.ranking.rank import Screen
from corpuscope.screening.ranking.validation import write_validation


def main(recipe: Recipe, records: Path, vectors: list[Path], validation: Path) -> None:
    screen, settings = Screen.load(records, vectors), recipe.config.screening
    ranker = screen.ranker(settings.ranker, settings.positive_weight)
    write_validation(validation, screen.validate(ranker, recipe.config.seed))
