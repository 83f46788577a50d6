"""A bibliographic record, whatever format it came in."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from corpuscope.core.files.source import Skipped
from corpuscope.screening.records.fields.citation import parse_citation
from corpuscope.screening.records.fields.identifiers import find_doi, find_pmid
from corpuscope.screening.records.fields.markup import plain, without_tags

Fields = list[tuple[str, str]]  # as in the file: ordered, and a name may repeat
Names = Mapping[str, Sequence[str]]  # for each part of a record, the fields that may hold it, best first

PARTS = ("title", "abstract", "authors", "year", "journal", "volume", "issue", "pages", "doi", "pmid")

_NO_ABSTRACT = re.compile(
    r"\W*(no abstract( is)?( available)?|abstract (not |un)available|n/?a|nan|none|null)?\W*", re.I
)
_NOTICE = re.compile(r"(Copyright of |Copyright ©|©)", re.I)
# Publish or Perish writes 0 for nothing, and Ovid gives NLM's code for the journal as the issue.
_NO_NUMBER = re.compile(r"(?i)n/?a|nan|null|no pagination.*|prepublish|0+(-+0+)?")
_JOURNAL_CODE = re.compile(r"(?i)(\w{2,3}, ?)?(\d{7,9}[a-z]?|\d{5,6}r)(, ?\w{2,3})?")
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?=\D|\d{4}\b|$)")


@dataclass
class Record:
    place: str
    fields: Fields
    id: str = ""
    title: str = ""
    abstract: str = ""
    authors: str = ""  # joined with "; "
    year: str = ""
    journal: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    doi: str = ""
    pmid: str = ""


@dataclass
class RecordFile:
    name: str
    format: str
    encoding: str
    records: list[Record]
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    is_table: bool = False


def names_of(**parts: str) -> dict[str, list[str]]:
    """A dialect's names, each part's written as one string with spaces between them."""
    return {part: names.split() for part, names in parts.items()}


def make_record(
    place: str, fields: Fields, names: Names, split_authors: Callable[[str], list[str]] | None = None
) -> Record:
    """`split_authors` is for formats that keep all authors in one field."""
    by_name: dict[str, list[str]] = {}
    for name, value in fields:
        if value:
            by_name.setdefault(name, []).append(value)

    def every(part: str) -> list[str]:
        return [" ".join(value.split()) for name in names.get(part, ()) for value in by_name.get(name, ())]

    def best(part: str) -> list[str]:
        return next((by_name[name] for name in names.get(part, ()) if name in by_name), [""])

    def one(part: str) -> str:
        return " ".join(best(part)[0].split())

    def number(part: str) -> str:
        """Tables that went through pandas or R have 7.0 for 7, and NA for nothing."""
        values = (value for value in best(part) if not (part == "issue" and _JOURNAL_CODE.fullmatch(value)))
        value = re.sub(r"^(\d+)\.0$", r"\1", " ".join(next(values, "").split()))
        return "" if _NO_NUMBER.fullmatch(value) else value

    cited = next(filter(None, map(parse_citation, every("citation"))), {})
    journal = "" if cited and one("journal") in every("citation") else without_tags(one("journal"))
    pages = re.sub(r" ?[-–‐]+ ?", "-", number("pages"))
    last_page = "" if best("last_page") is best("pages") else number("last_page")  # one tag may serve as either
    authors = [name for cell in best("authors") for name in split_authors(cell)] if split_authors else best("authors")
    return Record(
        place,
        fields,
        id=one("id"),
        title=plain(one("title")),
        abstract=_fullest(abstract_of(best("abstract")), abstract_of(best("second_abstract"))),
        authors=" ".join("; ".join(authors).split()),
        year=next(filter(None, map(year_in, every("year"))), cited.get("year", "")),
        journal=journal or cited.get("journal", ""),
        volume=number("volume") or cited.get("volume", ""),
        issue=number("issue") or cited.get("issue", ""),
        pages=(f"{pages}-{last_page}" if pages and last_page and "-" not in pages else pages) or cited.get("pages", ""),
        doi=find_doi(every),
        pmid=find_pmid(every),
    )


def year_in(text: str) -> str:
    return found[0] if (found := _YEAR.search(text)) else ""


def abstract_of(parts: list[str]) -> str:
    """EBSCO adds a second abstract that is a copyright notice, and Scopus a placeholder for none."""
    text = " ".join(" ".join(part for index, part in enumerate(parts) if not (index and _NOTICE.match(part))).split())
    return "" if _NO_ABSTRACT.fullmatch(text) else text


def _fullest(first: str, second: str) -> str:
    """Of RIS's two abstract tags, either may hold the abstract, and the other a copy, a citation or the rest."""
    longer, shorter = sorted((first, second), key=len, reverse=True)
    return longer if shorter[:100] in longer or _NOTICE.match(shorter) else f"{longer} {shorter}"
