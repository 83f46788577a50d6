import ctypes
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from corpuscope.screening.jobs import RankerJob
from corpuscope.screening.ranking.rank import Screen
from corpuscope.screening.ranking.rankers.settled import write_settled
from corpuscope.screening.ranking.validation import write_validation

M_ARENA_MAX = -8  # from glibc's malloc.h


def main(recipe: RankerJob, records: Path, vectors: list[Path], validation: Path, settled: Path) -> None:
    # Otherwise each thread keeps what it frees to itself, which is half a gigabyte at 70,000 records.
    with suppress(AttributeError):
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
    screen = Screen.load(records, vectors)
    ranker = screen.ranker(recipe.ranker, recipe.positive_weight)
    with ThreadPoolExecutor(1) as pool:  # either alone leaves a core idle for much of its time
        learned = pool.submit(screen.settled, ranker)
        write_validation(validation, screen.validate(ranker, recipe.seed))
    write_settled(settled, learned.result())
