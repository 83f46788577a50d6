"""Tools count line ends and emoji differently. The spans' own fit shows how these were counted."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from corpuscope.audit.documents.spans.model import Marked, Span
from corpuscope.core.errors import InputError, quoted

# People select sloppily, so a few ends fall inside words. Of shifted ones, about two in three do.
FITTING_IN_A_FILE, FITTING_IN_A_TEXT = 0.9, 0.6
SAMPLE = 100  # texts
_LETTERS = re.compile(r"[^\W\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]{2}")  # of scripts that part words by spaces
_UNITS = {"characters": (), "UTF-16 units": (0x10000,), "UTF-8 bytes": (0x80, 0x800, 0x10000)}
_LINE_ENDS = {"": "(?!)", "a Windows line end as one": r"\r(?=\n)", "no carriage return": r"\r"}
_DOUBLED = "each line end as two"


class Convention(NamedTuple):
    unit: str
    line_ends: str
    first: int  # the number of the first character. A byte-order mark that was counted has the same effect.
    includes_end: bool

    def __str__(self) -> str:
        parts = [self.line_ends, f"from {self.first}" * bool(self.first), "with the end included" * self.includes_end]
        return ", ".join([self.unit, *filter(None, parts)])


CONVENTIONS = [
    Convention(unit, line_ends, first, includes_end)
    for (first, includes_end), unit, line_ends in product(
        [(0, False), (1, False), (0, True), (1, True), (3, False)], _UNITS, [*_LINE_ENDS, _DOUBLED]
    )
]


def aligned(marked: Sequence[Marked]) -> tuple[list[Marked], Convention]:
    """The spans of one file, with offsets that count code points. Of conventions that fit alike, the plainest wins."""
    with_spans, convention = [own for own in marked if own.spans], CONVENTIONS[0]
    fits = [_fits(own.text, own.spans) for own in with_spans]
    if any((fit < 2).any() for fit in fits):
        # Only a few texts may have an emoji, so the worst join the sample.
        worst = np.argsort([fit.mean() for fit in fits], kind="stable")[:SAMPLE]
        sample = {*worst.tolist(), *range(0, len(fits), len(fits) // SAMPLE + 1)}
        convention = CONVENTIONS[int(np.sum([_scores(with_spans[number]) for number in sample], axis=0).argmax())]
        fits = [_fits(own.text, _moved(own, convention)) for own in with_spans]
    is_off = bool(fits) and (np.concatenate(fits) > 0).mean() < FITTING_IN_A_FILE
    for own, fit in zip(with_spans, fits, strict=True):
        if (
            (fit < 0).any()
            or ((fit == 0).any() and is_off)
            or ((fit > 0).mean() < FITTING_IN_A_TEXT and (fit == 0).sum() > 1)
        ):
            raise _misfit(own, convention, int(fit.min(axis=1).argmin()))
    return [replace(own, spans=_moved(own, convention)) for own in marked], convention


def _scores(marked: Marked) -> list[int]:
    counts = cache(lambda unit, line_ends: _counts(marked.text, unit, line_ends))
    return [int(_fits(marked.text, _moved(marked, convention, counts)).sum()) for convention in CONVENTIONS]


def _counts(text: str, unit: str, line_ends: str) -> np.ndarray:
    """For each place in the text, its offset as the tool counted it."""
    points = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    widths = np.ones(len(text), int) + sum(points >= limit for limit in _UNITS[unit])
    pattern, width = (r"(?<!\r)\n", 2) if line_ends == _DOUBLED else (_LINE_ENDS[line_ends], 0)
    widths[[found.start() for found in re.finditer(pattern, text)]] = width
    return np.append(0, widths.cumsum())


def _moved(marked: Marked, how: Convention, known: Callable[[str, str], np.ndarray] | None = None) -> list[Span]:
    if how == CONVENTIONS[0] or not marked.spans:
        return marked.spans
    counts = known(*how[:2]) if known else _counts(marked.text, *how[:2])
    offsets = np.array([(span.start, span.end + how.includes_end) for span in marked.spans]) - how.first
    places = np.searchsorted(counts, offsets) + np.maximum(0, offsets - counts[-1] - 1)
    return [
        span._replace(start=start, end=end) for span, (start, end) in zip(marked.spans, places.tolist(), strict=True)
    ]


def _fits(text: str, spans: list[Span]) -> np.ndarray:
    """(spans, 2). An end gets 2 at the edge of a word, 1 elsewhere between words, 0 in one, and -1 if it is wrong."""

    def fit(place: int, inner: int, outer: int) -> int:
        if place > 0 and _LETTERS.fullmatch(text[place - 1 : place + 1]):
            return 0
        return 1 + (not text[inner : inner + 1].isspace() and not text[max(0, outer) : outer + 1].strip())

    def both(span: Span) -> tuple[int, int]:
        start, end = span.start, span.end
        if span.quote:
            return (2, 2) if _bare(text[start:end]) == _bare(span.quote) else (-1, -1)
        if not start < end <= len(text) + 2:  # a last line end may have been trimmed
            return -1, -1
        return fit(start, start, start - 1), fit(end, end - 1, end)

    return np.array(list(map(both, spans)))


def _bare(text: str) -> str:
    return re.sub(r"\s|\\n", "", text)  # Label Studio writes out the line ends of a quotation


def _misfit(marked: Marked, convention: Convention, number: int) -> InputError:
    span, moved = marked.spans[number], _moved(marked, convention)[number]
    covered = marked.text[moved.start : moved.end]
    shown = quoted(covered if len(covered) < 60 else f"{covered[:28]}…{covered[-28:]}")
    found = f"gives {shown}" + f" in place of {quoted(span.quote)}" * bool(span.quote)
    if moved.end > len(marked.text):
        found = f"lies beyond its {len(marked.text):,} characters"
    return InputError(
        f"{marked.file}, {span.place}: the offsets do not fit {quoted(marked.document)}, however "
        "line ends and emoji are "
        f"counted; at best, {span.start} to {span.end} {found}. Use the very text that was annotated."
    )
