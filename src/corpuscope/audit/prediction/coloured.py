"""A document as a web page, with its sentences coloured by class."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple
from urllib.parse import quote

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from corpuscope.audit.data.read.model import JOIN

UNSURE_BELOW = 0.6
INDEX = "index.html"


class Piece(NamedTuple):
    before: str  # the text since the last sentence
    text: str
    predicted: str
    numbers: list[int]  # of its classes, from 1
    probability: float
    starts_a_run: bool


@cache
def _template() -> Template:
    environment = Environment(loader=PackageLoader(__package__, "."), autoescape=True, undefined=StrictUndefined)
    return environment.get_template("coloured.html")


def document_page(name: str, rows: pd.DataFrame, text: str | None, classes: list[str]) -> str:
    """Without the document's `text`, each row stands on a line of its own."""
    pieces = list(_pieces(rows, text, classes))
    counts = {label: sum(number in piece.numbers for piece in pieces) for number, label in enumerate(classes, start=1)}
    is_unlike = rows.unlike.notna().any()
    return _template().render(
        title=name, pieces=pieces, counts=counts, unsure=UNSURE_BELOW, is_unlike=is_unlike, links={}
    )


def _pieces(rows: pd.DataFrame, text: str | None, classes: list[str]) -> Iterator[Piece]:
    end, last, numbers = 0, None, {label: number for number, label in enumerate(classes, start=1)}
    for row in rows.itertuples():
        before = "\n" if text is None else text[end : row.start]
        own = [
            numbers[label]
            for label in ([row.predicted] if row.predicted in numbers else row.predicted.split(JOIN))
            if label in numbers
        ]
        yield Piece(
            before.replace("\r\r", "\r"),
            row.text,
            row.predicted,
            own,
            row.probability,
            row.predicted != last or "\n" in before,
        )
        end, last = 0 if text is None else row.end, row.predicted


def index_page(files: Mapping[str, str]) -> str:
    links = {name: quote(file) for name, file in files.items()}
    return _template().render(title="Labelled documents", pieces=[], counts={}, is_unlike=False, links=links)
