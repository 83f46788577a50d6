"""Retracted papers, and the notices that say so. A notice is no copy of its paper."""

import re
from collections import defaultdict
from collections.abc import Sequence

from corpuscope.core.tables.table import column_key
from corpuscope.screening.records.collection import Entry
from corpuscope.screening.records.model import Record

RETRACTED, NOTICE = "retracted", "notice"
_NOTICE = re.compile(
    r"(?i)^\W*(?:notice of retraction|statement of retraction|retraction(?: notice| note|"
    r" statement)?)\s*(?:(?:of|to|for)\s*:|[:.\-–—])\s*"
    r"|^\W*(?:notice of retraction|retraction (?:notice|note|statement))(?: of| to| for)?\s+|"
    r"^\W*retraction (?:of|to|for) (?=[\"“‘'])"
    r"|\s*[\[(]retraction(?: notice| note| of [^\])]*)?[\])]\W*$|\s*:\s*retraction\W*$"
)
_MARKED = re.compile(
    r"(?i)^\W*(?:retracted(?: article| paper)?|withdrawn)\s*[:\]]\s*|\s*[\[(](?:retracted(?: article|"
    r" publication)?\b|retraction in\b).*"
)
_TYPES = {"pt", "m3", "type", "publicationtype", "documenttype", "dt", "n1", "kw", "pubtype"}
_FLAGS = {"retracted", "isretracted"}


def kind_of(record: Record) -> str:
    types = " ".join(
        value for name, value in record.fields if "etract" in value and column_key(name) in _TYPES
    ).casefold()
    folded = record.title.casefold()
    title = record.title if "retract" in folded or "withdrawn" in folded else ""  # the patterns are slow
    if _NOTICE.search(title) or re.search("retraction (of publication|notice)|^retraction$", types):
        return NOTICE
    is_flagged = any(
        name == "RIN" or (value.casefold() in ("yes", "true", "1", RETRACTED) and column_key(name) in _FLAGS)
        for name, value in record.fields
    )
    is_typed = re.search("retracted (publication|article)|^retracted$", types)
    return RETRACTED if is_flagged or is_typed or _MARKED.search(title) else ""


def _bare(title: str) -> str:
    title = re.sub(r"\s*[\[(][^\[\]]*\d{4}[^\[\]]*[\])]\W*$", "", _MARKED.sub("", _NOTICE.sub("", title)))  # a citation
    return re.sub(r"[\W_]+", "", title.casefold())


def flag_papers(entries: Sequence[Entry]) -> None:
    """Once duplicates are known. Every copy of a paper that a notice or a marked record names is flagged."""
    if not (marked := [entry for entry in entries if entry.retracted]):
        return
    papers = defaultdict(list)
    for entry in (entry for entry in entries if entry.retracted != NOTICE):
        for key in filter(None, (_bare(entry.record.title), entry.record.doi.casefold())):
            papers[key].append(entry)
    for entry in marked:
        cited = re.findall(r"10\.\d{4,9}/[^\s\]]*\w", entry.record.abstract.casefold()) * (entry.retracted == NOTICE)
        for paper in (paper for key in (_bare(entry.record.title), *cited) for paper in papers.get(key, ())):
            paper.retracted = (paper.duplicate_of or paper).retracted = RETRACTED
