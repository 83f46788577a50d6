"""The reading order of rows. A column may give it. Else ids do where they count the rows of a document, and
otherwise the file does.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from corpuscope.audit.data.read.model import Example
from corpuscope.core.spelling import natural_key

LARGEST_STEP = 20  # between counted ids, where some rows are unlabelled or were left out
COUNTED_SHARE = 0.5


def same_text_key(text: str) -> str:
    return " ".join(text.casefold().split())


def in_reading_order(rows: Sequence[Example]) -> list[Example]:
    """Documents are in the order of their names, and rows without documents in that of their texts."""
    by_file = not ids_count(rows)

    def key(row: Example) -> tuple[object, ...]:
        within = () if by_file and row.document else (natural_key(row.id), row.text, row.label, row.id)
        return natural_key(row.document), row.document or row.text, row.sequence, *within

    return sorted(rows, key=key)


def ids_count(rows: Sequence[Example]) -> bool:
    """`s1, s2, s3` and `P1S9, P2S1` count. UUIDs, hashes and random numbers do not."""
    ids = defaultdict(list)
    for row in rows:
        if row.document:
            ids[row.document].append(natural_key(row.id))
    steps = Counter(_step(*pair) for keys in ids.values() for pair in pairwise(sorted(keys)))
    counted = sum(count for step, count in steps.items() if step is not None and 0 < step <= LARGEST_STEP)
    regular = max((count for step, count in steps.items() if step), default=0)  # such as 100, 200, 300
    return max(counted, regular if regular > 1 else 0) >= COUNTED_SHARE * steps.total()


def _step(earlier: list[str | int], later: list[str | int]) -> int | None:
    """The rise in the first number that differs, if the two ids are alike in everything but their numbers."""
    if earlier[::2] != later[::2]:
        return None
    return next((int(b) - int(a) for a, b in zip(earlier[1::2], later[1::2], strict=True) if a != b), 0)
