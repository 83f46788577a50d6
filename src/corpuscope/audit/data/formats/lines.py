"""Text files with one labelled text a line and no header: fastText's, and the style of PubMed RCT."""

import re
from collections.abc import Iterator

from corpuscope.core.files.limits import MAX_ROWS
from corpuscope.core.files.source import SourceFile
from corpuscope.core.tables import is_binary_table
from corpuscope.core.tables.table import Table, too_many_rows

_FASTTEXT_LABEL = re.compile(r"(?<!\S)__label__([^\s,]+)(?: ?,)?\s*")
_DOCUMENT_MARK = re.compile(r"###\s*([^\s#]+)\s*")


def is_fasttext(source: SourceFile) -> bool:
    first = "" if is_binary_table(source) else source.head.lstrip().partition("\n")[0]
    return _FASTTEXT_LABEL.search(first) is not None and not first.startswith(('{"', "[{"))


def is_rct(source: SourceFile) -> bool:
    return not is_binary_table(source) and bool(re.match(rf"\s*{_DOCUMENT_MARK.pattern}\n[^\t\n]+\t", source.head))


def read_fasttext(source: SourceFile) -> Table:
    """A label is any word that starts with `__label__`, wherever it stands."""
    table = Table(source.name, "fastText", source.encoding, ["text", "label"], notes=source.notes)
    for place, line in _lines(source):
        table.add(place, {"text": _FASTTEXT_LABEL.sub("", line), "label": _FASTTEXT_LABEL.findall(line)})
    return table


def read_rct(source: SourceFile) -> Table:
    """A line `###ID` opens each document, and its sentences follow as `label<TAB>text`."""
    table = Table(source.name, "PubMed RCT", source.encoding, ["document", "text", "label"], notes=source.notes)
    document = ""
    for place, line in _lines(source):
        if mark := _DOCUMENT_MARK.fullmatch(line):
            document = mark[1]
        else:
            label, text = line.split("\t", 1) if "\t" in line else ("", line)
            table.add(place, {"document": document, "text": text, "label": label})
    return table


def _lines(source: SourceFile) -> Iterator[tuple[str, str]]:
    rows = (line for line in source.lines() if line.strip() and not line.startswith("###"))
    if source.has_more_lines_than(MAX_ROWS - 1) and sum(1 for _ in rows) > MAX_ROWS:
        raise too_many_rows(source.name)
    return ((f"line {n}", line) for n, line in enumerate(source.text.split("\n"), start=1) if line.strip())
