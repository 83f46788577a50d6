"""The text of a PDF, as paragraphs. A PDF knows only where its letters stand, so the rest is judged from that."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from statistics import median
from threading import Lock
from typing import NamedTuple

import pypdfium2 as pdfium

from corpuscope.audit.documents.paragraphs import goes_on
from corpuscope.core.errors import InputError
from corpuscope.core.files.source import SourceFile

HYPHEN = "\ufffe"  # PDFium's mark for one at a line's end
MARGIN_LINES = 3  # at the top and the bottom, where a header or a page number may stand
_PAGE_NUMBER = re.compile(r"(?i)\W*(page|p\.|seite|pag(ina|\.))?\s*\d{1,4}(\s*(of|/|von|di|de|sur)\s*\d+)?[\s\])–—-]*")
_ONE_AT_A_TIME = Lock()  # PDFium is not thread-safe


class Line(NamedTuple):
    text: str
    page: int
    left: float
    right: float
    first_word: float  # its width
    base: float  # from the bottom of the page
    size: float  # of its letters


def pdf_text(source: SourceFile) -> tuple[str, list[str]]:
    """And notes on what could not be read."""
    try:
        with _ONE_AT_A_TIME, closing(pdfium.PdfDocument(source.content)) as pdf:
            pages = [list(_lines(page.get_textpage(), number)) for number, page in enumerate(pdf)]
            pages = _without_furniture(pages)
            images = [n for n, own in enumerate(pages) if not own and any(pdf[n].get_objects([_IMAGE]))]
    except pdfium.PdfiumError as error:
        if re.search("(?i)password|security", str(error)):
            raise InputError(f"{source.name}: it is encrypted. Save a copy without the password.") from None
        raise InputError(f"{source.name}: damaged, or no PDF. Save it again.") from None
    if not any(pages) or 2 * len(images) > len(pages):
        raise InputError(f"{source.name}: it is a scan, with no text to read. Run text recognition (OCR) on it.")
    body, footnotes = _apart_from_footnotes(pages)
    scans = f"{source.name}: these pages are images with no text: {', '.join(str(n + 1) for n in images)}."
    return "\n\n".join(_paragraphs(lines) for lines in (body, footnotes) if lines) + "\n", [scans] * bool(images)


_IMAGE = pdfium.raw.FPDF_PAGEOBJ_IMAGE


def _lines(page: pdfium.PdfTextPage, number: int) -> Iterator[Line]:
    text, units, last = page.get_text_range(errors="replace"), 0, None
    for piece in re.findall(rf"[^\r\n{HYPHEN}]*(?:{HYPHEN}|[\r\n]+|$)", text):
        if words := list(re.finditer(r"\S+", piece)):
            # PDFium counts the text in UTF-16 units.
            places = (words[0].start(), words[0].end() - 1, words[len(words) // 2].start(), words[-1].end() - 1)
            counts = (units + len(piece[:place].encode("utf-16-le")) // 2 for place in places)
            letters = [max(0, pdfium.raw.FPDFText_GetCharIndexFromTextIndex(page, count)) for count in counts]
            first, word_end, middle, end = (page.get_charbox(letter, loose=True) for letter in letters)
            size = middle[3] - middle[1]
            line = Line(piece.strip(), number, first[0], end[2], word_end[2] - first[0], middle[1], size)
            # A raised mark, as of a footnote, ends a line for PDFium.
            if last and abs(line.base - last.base) < 0.7 * max(size, last.size) and line.left >= last.right - size:
                longer, gap = max(last, line, key=lambda own: len(own.text)), " " * (line.left - last.right > size / 8)
                line = longer._replace(
                    text=last.text + gap + line.text, left=last.left, right=line.right, first_word=last.first_word
                )
            elif last:
                yield last
            last = line
        units += len(piece.encode("utf-16-le")) // 2
    yield from [last] if last else []


def _without_furniture(pages: list[list[Line]]) -> list[list[Line]]:
    """Headers and footers recur at one height, whatever their numbers. Even and odd pages may each have their own."""

    def key(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "#", line.text), round(line.base / 3)

    by_height = [sorted(lines, key=lambda line: line.base) for lines in pages]
    margins = [{*lines[:MARGIN_LINES], *lines[-MARGIN_LINES:]} for lines in by_height]
    times = Counter(found for lines in margins for found in set(map(key, lines)))
    gone = {line for lines in margins for line in lines if times[key(line)] >= max(2, len(pages) / 3)}
    gone |= {line for lines in by_height for line in lines[:1] + lines[-1:] if _PAGE_NUMBER.fullmatch(line.text)}
    return [[line for line in lines if line not in gone] for lines in pages]


def _apart_from_footnotes(pages: list[list[Line]]) -> tuple[list[Line], list[Line]]:
    """Footnotes are the smaller print at a page's end. They would interrupt a sentence that goes on overleaf."""
    sizes = Counter[int]()
    for line in (line for lines in pages for line in lines):
        sizes[round(4 * line.size)] += len(line.text)
    usual, body, footnotes = sizes.most_common(1)[0][0] / 4, list[Line](), list[Line]()
    for lines in pages:
        end = max((n + 1 for n, line in enumerate(lines) if line.size > 0.93 * usual), default=len(lines))
        body, footnotes = body + lines[:end], footnotes + lines[end:]
    return body, footnotes


def _paragraphs(lines: list[Line]) -> str:
    steps = [a.base - b.base for a, b in pairwise(lines) if a.page == b.page and a.base > b.base]
    wrapped = [a.base - b.base for a, b in pairwise(lines) if a.base > b.base and goes_on(a.text, b.text)]
    spacing, parts = median(wrapped or steps or [0]), [lines[0].text]
    words = set(re.findall(r"\w+(?:-\w+)*", " ".join(line.text for line in lines).casefold()))
    for number, (line, after) in enumerate(pairwise(lines)):
        # The margin is that of the lines around it, which serves indented quotations and columns too.
        near = [other for other in lines[max(0, number - 12) : number + 13] if other.left < line.right]
        is_full = line.right + after.first_word + line.size > max(other.right for other in [line, *near])
        is_spaced = line.page == after.page and line.base - after.base > 1.25 * spacing
        if line.text.endswith(HYPHEN) or (re.search(r"\w-$", line.text) and not is_spaced):
            parts[-1] = parts[-1][:-1] + "-" * _keeps_hyphen(line.text[:-1], after.text, words)
        elif goes_on(line.text, after.text) or (is_full and not is_spaced and abs(line.size - after.size) < 1):
            parts.append(" ")
        else:
            parts.append("\n\n")
        parts.append(after.text)
    return "".join(parts).replace(HYPHEN, "-").replace("\N{SOFT HYPHEN}", "")


def _keeps_hyphen(before: str, after: str, words: set[str]) -> bool:
    """`service-` and `connected` keep it, and `evi-` and `dence` do not. The document's other words tell which."""
    start, end = re.split(r"\W", before)[-1], re.split(r"\W", after)[0]
    if not (start.isalpha() and end.isalpha()) or (end[0].isupper() and not start.isupper()):
        return True
    return f"{start}{end}".casefold() not in words and f"{start}-{end}".casefold() in words
