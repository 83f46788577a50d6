"""What a report is made of: answers, and sections of text, tables and figures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar


@dataclass(frozen=True)
class Answer:
    question: str
    headline: str
    detail: str
    evidence: str  # the key of the section that shows why


@dataclass(frozen=True)
class Text:
    kind: ClassVar = "text"
    text: str


@dataclass(frozen=True)
class Column:
    name: str
    style: str


@dataclass(frozen=True)
class ShownTable:
    kind: ClassVar = "table"
    name: str
    caption: str
    columns: list[Column]
    rows: list[list[str]]
    further: list[list[str]]  # rows that the filter and the order reach too
    link: str


@dataclass(frozen=True)
class Picture:
    kind: ClassVar = "figure"
    name: str
    title: str
    caption: str
    png: str  # a data URL
    pdf: str
    svg: str  # a link


@dataclass(frozen=True)
class Files:
    kind: ClassVar = "files"
    links: dict[str, str]  # by file name


CANNOT_TELL = "Cannot tell."

Block = Text | ShownTable | Picture | Files
Claim = tuple[str, str]  # what the paper says, and what this run found


@dataclass(frozen=True)
class Section:
    key: str  # sections with the same key are joined, under the first one's title
    title: str
    blocks: Sequence[Block]
    heading: str = ""  # of a group of sections that starts with this one


@dataclass(frozen=True, kw_only=True)
class Part:
    """What one study adds to the report."""

    answers: Sequence[Answer] = ()
    standing: str = ""  # one sentence above all answers
    notes: Sequence[str] = ()
    lead: Sequence[Block] = ()  # shown beside the first answer
    sections: Sequence[Section] = ()
    methods: str = ""
    claims: Sequence[Claim] = ()
    headlines: Mapping[str, str] = field(default_factory=dict)  # compared with those of the previous run
    changes: Sequence[str] = ()  # since the previous run
    cautions: Mapping[str, str] = field(default_factory=dict)  # by question, a sentence for another study's answer


def text(*sentences: str) -> list[Block]:
    return [Text(" ".join(filter(None, sentences)))] if any(sentences) else []
