"""What two records are compared by: their fields, freed of each database's habits."""

import html
import re
import unicodedata
from dataclasses import dataclass, field

from corpuscope.screening.duplicates.wording import NUMERALS, Wording
from corpuscope.screening.records.fields.identifiers import find_accession
from corpuscope.screening.records.model import Record

_NOTICES = re.compile(
    r"\b(errat(?:um|a)|corrigend(?:um|a)|retract(?:ion|ed) (?:notice|note)|addendum|reply|rejoinder)\b"
    r"|^\W*(?:author |publisher )?(correction|retraction|comments?|commentary|response|re)\b\s*(?::|to\b|on\b)"
    r"|\bcorrection\W*$"
)
# Web of Science and Embase mark an erratum by citing the article after its title.
_CITED_ARTICLE = re.compile(r"\s*\((?:vol\.? \d+, pg?\.? |[^()]+ \(\d{4}\) \d+).*")
# Databases mark one erratum in different ways, so the mark is no part of the title.
_NOTICE_MARK = re.compile(r"^\W*(?:erratum|corrigendum|correction)(?: to)?\s*:(?=\W*\w)")
_ORIGINAL_TITLE = re.compile(r"\s*<original>.*|(?<=[\].])\s+to: .*")
# What databases append to a title: "[Review] [45 refs]", "[German]", "[Erratum appears in ...]".
_TRAILING_NOTE = re.compile(
    r"(?<=\S)[\s.]*\[(?!\s*(?:erratum|correction|corrigendum|reply|part \w+)\s*\])[^\[\]]*\]?[\s.]*$"
)
_ERRATUM_APPEARS = re.compile(r"\[(?:published )?(?:erratum|retraction) (?:appears )?in .*")
# CENTRAL names the language, and CINAHL cites the article that a letter is about.
_APPENDED = re.compile(r"(?<=\]) la: \w+$|\.\.\. ?[\w .]+ \d{4}[\w ]*;\d.*")
_MARKS = bytes(code for code in range(128) if not chr(code).isalnum())
_PART = re.compile(r"\b(?:part|pt) (\d+|[b-h])\b")
_SERIES = re.compile(r"\b(?:part|pt|type|phase|study|stage) ([a-h])\b")


@dataclass(frozen=True, slots=True)
class Fingerprint:
    words: tuple[str, ...]
    title: str  # the words without spaces
    numbers: tuple[str, ...]
    part: str
    notice: bool
    abstract: str
    surnames: tuple[str, ...]
    year: int | None
    journal: tuple[str, ...]
    volume: str
    issue: str
    page: str
    last_page: str
    doi: str
    pmid: str
    accession: str = field(compare=False)  # each database has its own, so only agreement says anything
    spans_pages: bool
    wording: Wording = field(compare=False, repr=False)


def _fold(text: str) -> str:
    text = re.sub(r"</?[a-z][\w:]*>", "", html.unescape(text).casefold())
    return text if text.isascii() else re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", text)


def _letters(text: str) -> str:
    """The words, joined. Deleting ASCII's marks as bytes leaves the slower pattern little to do."""
    return re.sub(r"[\W_]+", "", text) if not text.isascii() else text.encode().translate(None, _MARKS).decode()


def _first_number(text: str) -> str:
    return match[0].lstrip("0") if (match := re.search(r"\d+", text)) else ""


def _bare_title(title: str) -> str:
    title = _fold(_ORIGINAL_TITLE.sub("", title[:2000].casefold())).strip('" ')
    title = _APPENDED.sub("", _ERRATUM_APPEARS.sub("", title))
    while "[" in title and (shorter := _TRAILING_NOTE.sub("", title)) != title:
        title = shorter
    return title


def _last_page(pages: str, fewest: int = 3) -> str:
    """Of a range of `fewest` pages or more. Conference abstracts, of one or two, share their pages."""
    if not (found := re.match(r"\D*(\d{1,9})\W+[a-z]?(\d{1,9})", pages.casefold())):
        return ""
    first, last = found[1], found[1][: -len(found[2])] + found[2]  # 123-9 ends on 129
    return str(int(last)) if int(last) - int(first) + 1 >= fewest else ""


def fingerprint(record: Record) -> Fingerprint:
    title, cites_article = _CITED_ARTICLE.subn("", _bare_title(record.title))
    unmarked, abstract = _NOTICE_MARK.sub("", title), _fold(record.abstract[:600])
    words = [NUMERALS.get(word, word) for word in _words(unmarked)]
    authors = [name for name in re.split(r";| and ", _fold(record.authors[:400])) if name.strip()]
    surnames = [max(_words(name.partition(",")[0]), key=len, default="") for name in authors]
    return Fingerprint(
        words=tuple(words),
        title="".join(words),
        numbers=tuple(sorted([word for word in words if word.isdigit()] + _SERIES.findall(" ".join(words)))),
        part=" ".join(_PART.findall(" ".join(words))),
        notice=bool(cites_article or _NOTICES.search(title)),
        abstract=_letters(abstract),
        surnames=tuple(name for name in surnames if len(name) > 1 and name != "anonymous"),
        year=int(record.year) if record.year else None,
        journal=tuple(w for w in _words(_fold(record.journal)) if w not in ("the", "of", "and", "for", "de", "in")),
        volume=_first_number(record.volume),
        issue=_first_number(record.issue),
        page=_first_number(record.pages),
        last_page=_last_page(record.pages),
        doi=record.doi,
        pmid=record.pmid,
        accession=find_accession(record.fields),
        spans_pages=bool(_last_page(record.pages, fewest=2)),
        wording=Wording(record, unmarked, abstract),
    )
