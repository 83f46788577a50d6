"""How the time to find duplicates grows from 5,000 to 50,000 records, where many of them share a key."""

import random
import string
import time

from corpuscope.screening.duplicates.groups import find_duplicates
from corpuscope.screening.records.model import Record

SIZES = (5_000, 50_000)
COPIED = 0.05
RUNS = 3
CASES = ("varied", "one journal and volume", "a fifth Editorial or Book review", "one title, and like pages")


def search(size: int, case: str, *, abstracts: bool) -> list[Record]:
    """Invented records, of which the last twentieth repeat earlier ones."""
    rng = random.Random(0)
    words, names = (
        ["".join(rng.choices(string.ascii_lowercase, k=rng.randint(4, 9))) for _ in range(3000)] for _ in "wn"
    )
    records = []
    for number in range(round(size * (1 - COPIED))):
        page, is_short = rng.randint(1, 2000), case == CASES[2] and number % 5 == 0
        record = Record("", [], year=str(rng.randint(2000, 2024)), pages=f"{page}-{page + rng.randint(1, 12)}")
        record.title = rng.choice(["Editorial", "Book review"]) if is_short else " ".join(rng.choices(words, k=10))
        record.abstract = " ".join(rng.choices(words, k=120)) if abstracts else ""
        record.authors = "; ".join(f"{name}, A" for name in rng.choices(names, k=3))
        record.journal, record.volume = (
            ("one", "7") if case == CASES[1] else (rng.choice(words), str(rng.randint(1, 90)))
        )
        if case == CASES[3]:
            record.title, record.pages = (
                "Proceedings of the annual meeting of the society",
                f"{page % 9}-{page % 9 + 5}",
            )
            record.journal, record.volume, record.year = "one", "7", "2020"
        records.append(record)
    return records + rng.sample(records, size - len(records))


def measure(size: int, case: str, *, abstracts: bool) -> tuple[float, str]:
    """The least CPU time of several runs, and how many of the planted copies were removed."""
    records, seconds = search(size, case, abstracts=abstracts), []
    for _ in range(RUNS):
        start = time.process_time()
        groups = find_duplicates(records)
        seconds.append(time.process_time() - start)
    return min(seconds), f"{sum(len(group) - 1 for group in groups):,} of {round(size * COPIED):,}"


def main() -> None:
    for case in CASES:
        for abstracts in (False, True):
            seconds, found = zip(*(measure(size, case, abstracts=abstracts) for size in SIZES), strict=True)
            print(
                f"{case}, {'with' if abstracts else 'no'} abstracts: {seconds[0]:.2f} and {seconds[1]:.2f} CPU s, "
                f"{seconds[1] / seconds[0]:.1f} times; removed {' and '.join(found)}",
                flush=True,
            )


if __name__ == "__main__":
    main()
