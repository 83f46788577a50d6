"""Which line ends of a text end a paragraph, and which only wrap it."""

import re
from collections.abc import Iterator
from itertools import pairwise

WIDEST_WRAP = 160  # characters
_LINE = re.compile(r"[^\s](?:[^\r\n\f\u2028\u2029]*[^\s])?")
_ITEM = re.compile(r"(\(?(\d{1,2}|[a-z]|[ivx]{1,4})[.)]|[-*•–])\s")
_ENDED = re.compile(r"""[.!?:;。][)\]"'”’»]*$""")


def goes_on(line: str, after: str) -> bool:
    """Whether the words alone show that a sentence runs from one line into the next."""
    return after[0].islower() and not _ENDED.search(line[-8:]) and not _ITEM.match(after) and not after.startswith("v.")


def paragraphs(text: str) -> Iterator[tuple[int, int]]:
    """Where each starts and ends."""
    lines = list(_LINE.finditer(text))
    width, start = _wrapped_at([line[0] for line in lines]), lines[0].start() if lines else 0
    for line, after in pairwise(lines):
        is_next_line = len(re.findall(r"\r*\n|\r", text[line.end() : after.start()])) <= 1
        is_full = len(line[0]) + len(after[0].split(maxsplit=1)[0]) >= 0.85 * width > 0
        if not (goes_on(line[0], after[0]) or (is_next_line and is_full)):
            yield start, line.end()
            start = after.start()
    yield from [(start, lines[-1].end())] if lines else []


def _wrapped_at(lines: list[str]) -> int:
    """The width that the text was wrapped to, or 0 if its lines are paragraphs."""
    broken = sorted(len(line) for line, after in pairwise(lines) if goes_on(line, after))
    width = broken[len(broken) * 3 // 4] if broken else 0
    in_longer_lines = sum(len(line) for line in lines if len(line) > 1.3 * width)
    return width if width <= WIDEST_WRAP and 10 * in_longer_lines < sum(map(len, lines)) else 0
