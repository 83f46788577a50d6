"""Cut a text into sentences: English by a splitter trained on legal text, and other languages by a general one."""

import locale
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

import chardet

from corpuscope.audit.documents.paragraphs import paragraphs
from corpuscope.core.errors import InputError, quoted
from corpuscope.models.encoders.language import is_foreign

DETECTED = "auto"
COLUMNS = ["document", "id", "text", "start", "end"]
# After a full stop, a footnote's mark hides the end of the sentence from the splitters.
_FOOTNOTE = re.compile(
    r"""(?<=[^\W\d]{2}[.?!]|[^\W\d][.?!]["”’)]|.[)\]]\.)(?:\[\d{1,3}\]|\[\*+\]|\d{1,2})(?= \W?[A-Z])"""
)
_NUMBERING = re.compile(r"\W*(\d{1,3}(\.\d+)*|[A-Za-z]|[IVXivx]{1,5})\W+")
Ends = Callable[[str], list[int]]


class Sentence(NamedTuple):
    start: int
    end: int
    text: str


def checked_language(language: str | None) -> str:
    """The general splitter would take any word for a language."""
    code = re.split("[-_]", (language or DETECTED).casefold())[0]
    if code not in {DETECTED, *(name.partition("_")[0] for name in locale.locale_alias if "_" in name[2:4])}:
        raise InputError(f"{quoted(language)} is not a language code. Give --language one such as en, de or it.")
    return code


def sentences(text: str, language: str = DETECTED) -> list[Sentence]:
    blocks = list(paragraphs(text))
    if language == DETECTED:
        is_other = is_foreign([text[start:end] for start, end in blocks if end - start > 40] or [text])
        language = (chardet.detect(text[:20_000].encode())["language"] or "und") if is_other else "en"
    ends = _legal_ends if language == "en" else _general_ends(text, language)
    spans = (span for start, end in blocks for span in _cut(text, start, end, ends))
    return [Sentence(start, end, text[start:end]) for start, end in spans if re.search(r"[^\W_]", text[start:end])]


def _cut(text: str, start: int, end: int, ends_in: Ends) -> Iterator[tuple[int, int]]:
    """The splitter sees single spaces, so that a paragraph is cut alike in every format."""
    words = list(re.finditer(r"\S+", text[start:end]))
    flowing = " ".join(word[0] for word in words)
    places = [start + place for word in words for place in range(word.start(), word.end() + 1)]
    marks = {mark.start(): mark.end() for mark in _FOOTNOTE.finditer(flowing)}
    masked, first = _FOOTNOTE.sub(lambda mark: " " * len(mark[0]), flowing), 0
    for last in (*ends_in(masked), len(flowing)):
        last = len(masked[:last].rstrip()) if masked[last - 1 : last] == " " else last
        last = marks.get(last, last)
        if last > first and (last == len(flowing) or not _NUMBERING.fullmatch(flowing[first:last])):
            yield places[first], places[last - 1] + 1
            first = last + (flowing[last : last + 1] == " ")


def _legal_ends(paragraph: str) -> list[int]:
    import nupunkt  # its model takes a moment to load

    return [end for _, end in nupunkt.sentence_spans(paragraph)]


def _general_ends(text: str, language: str) -> Ends:
    """sentencex lacks legal abbreviations. A short word that this text never writes without a stop is taken for one."""
    import sentencex

    stopped, bare = (Counter(re.findall(rf"\b[^\W\d]{{1,5}}\b(?{sign}\.)", text.casefold())) for sign in "=!")

    def is_end(before: str, after: str) -> bool:
        if not (word := re.search(r"\b([^\W\d]{1,5})\.$", before)):
            return not (before.endswith(".") and after[:1].islower())
        is_abbreviation = not bare[word[1].casefold()] and (stopped[word[1].casefold()] > 1 or len(word[1]) < 4)
        return not (after[:1].islower() or after[:1].isdigit() or is_abbreviation)

    def ends(paragraph: str) -> list[int]:
        found = (piece["end_index"] for piece in sentencex.get_sentence_boundaries(language, paragraph))
        return [end for end in found if is_end(paragraph[max(0, end - 12) : end].rstrip(), paragraph[end : end + 1])]

    return ends
