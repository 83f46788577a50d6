"""The table in a web page that calls itself a workbook, as CNKI's `.xls` does."""

import re
from html.parser import HTMLParser

from corpuscope.core.files.source import SourceFile


def recognise(source: SourceFile) -> bool:
    return source.bare_name.suffix.lower() == ".xls" and bool(re.match(r"(?is)\s*(<.*)?<table\b", source.head))


def read_grid(source: SourceFile) -> list[tuple[str, list[str]]]:
    parser = _Cells()
    parser.feed(source.text)
    rows = ([" ".join(cell.split()) for cell in row] for row in parser.rows)
    return [(f"row {number}", row) for number, row in enumerate(rows, start=1) if any(row)]


class _Cells(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[str]] = [[]]
        self._in_cell = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag == "tr" and self.rows[-1]:
            self.rows.append([])
        elif tag in ("td", "th"):
            self.rows[-1].append("")
            self._in_cell = True
        elif tag in ("br", "p"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        self._in_cell &= tag not in ("td", "th", "tr")

    def handle_data(self, data: str) -> None:
        if self._in_cell and self.rows[-1]:
            self.rows[-1][-1] += data
