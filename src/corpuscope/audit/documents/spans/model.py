"""What every reader of spans hands on."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Span(NamedTuple):
    place: str  # in its file
    start: int
    end: int
    label: str
    quote: str = ""  # the text that it should cover, where the file repeats that


@dataclass
class Marked:
    """One person's spans in one text."""

    file: str
    document: str
    text: str
    annotator: str = ""
    spans: list[Span] = field(default_factory=list)
    is_read: bool = True  # false where nobody has worked on the text, so that it joins the pool
