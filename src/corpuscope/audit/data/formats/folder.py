"""A folder with one document a file and one `text<TAB>label` or `label<TAB>text` a line.

Quotes are ordinary characters.
"""

import re
from pathlib import Path, PurePosixPath

from corpuscope.audit.data.formats.lines import is_fasttext, is_rct
from corpuscope.audit.data.read.columns import USUAL_NAMES
from corpuscope.audit.data.read.model import Annotation, FileReading, Written
from corpuscope.core.errors import InputError
from corpuscope.core.files.limits import MAX_FIELD_CHARACTERS
from corpuscope.core.files.source import Skipped, SourceFile
from corpuscope.core.storage.files import visible_files
from corpuscope.core.tables import is_binary_table
from corpuscope.core.tables.json_rows import starts_an_object
from corpuscope.core.tables.table import column_key, field_too_long

SUFFIXES = (".txt", ".tsv", ".tab", "")
JSON_SUFFIXES = (".json", ".jsonl", "")
# 12, 3.1., [4], § 5, (a), iv. or a bullet, and then a tab
_NUMBERING = re.compile(r"\s*([\[(§¶] ?)?(\d+(\.\d+)*[a-z]?[.:)\]]?|(?i:[a-z]|[ivxlc]+)[.)\]]|[-*•–])\s*?\t\s*")
MOST_WORDS_IN_A_LABEL = 6


def open_folder(folder: Path, prefix: str, encoding: str | None) -> tuple[list[SourceFile], list[Skipped]]:
    """The folder's text documents, or else its JSON documents, and the files that are neither."""
    files = {file.relative_to(folder).as_posix(): file for file in visible_files(folder)}
    for suffixes, json in ((SUFFIXES, False), (JSON_SUFFIXES, True)):
        opened = {
            n: SourceFile.open(file, prefix + n, encoding) for n, file in files.items() if _is_document(n, suffixes)
        }
        if documents := {
            name: source
            for name, source in opened.items()
            if is_json(source) == json and (source.content or source.bare_name.suffix)
        }:
            others = [Skipped(name, "whole file", "not a document") for name in files if name not in documents]
            return list(documents.values()), others
    raise InputError(
        f"{folder}: no .txt, .tsv or .json documents in this folder. For tables, name the files themselves."
    )


def is_json(source: SourceFile) -> bool:
    suffix = source.bare_name.suffix.lower()
    return suffix in JSON_SUFFIXES if suffix else starts_an_object(source)


def read_documents(name: str, sources: list[SourceFile], *, labelled: bool = True) -> FileReading:
    reading = FileReading(name, "folder of documents", "")
    top = [line for source in sources if not _is_empty(source) for line in source.head.split("\n")]
    label_first = _label_comes_first(top if labelled else [_unnumbered(line)[1] for line in top])
    sides = (
        ("after the first tab", "before the first tab")
        if label_first
        else ("before the last tab", "after the last tab")
    )
    reading.chosen = {"text": sides[0], "label": sides[1], "document": "file name"}
    stems = [str(source.bare_name.with_suffix("")) for source in sources]
    stems_differ, encodings = len(set(stems)) == len(stems), set()
    for source, stem in zip(sources, stems, strict=True):
        if _is_empty(source):
            reading.skipped.append(Skipped(source.name, "whole file", "empty"))
            continue
        encodings.add(source.encoding)
        document = stem if stems_differ else source.name
        _read_lines(reading, source, document, label_first=label_first, labelled=labelled)
        reading.notes += source.notes
    reading.encoding = ", ".join(sorted(encodings))
    return reading


def _is_empty(source: SourceFile) -> bool:
    return not source.content.strip(b" \t\r\n\xef\xbb\xbf")


def _label_comes_first(lines: list[str]) -> bool:
    """Labels recur, and texts seldom do. Where neither side recurs, the longer is the text."""
    rows = [line.strip().split("\t") for line in lines if "\t" in line.strip()]
    firsts, lasts = ({row[end].strip() for row in rows} for end in (0, -1))
    in_lasts, in_all = sum(map(len, lasts)), sum(len(cell) for row in rows for cell in row)
    return (len(firsts) < len(lasts) and sum(map(len, firsts)) < in_lasts) or 3 * in_lasts > 2 * in_all


def _unnumbered(line: str) -> tuple[str, str]:
    """A paragraph's number, if it has one, and the rest."""
    number = _NUMBERING.match(line)
    return (number[0].strip(), line[number.end() :]) if number else ("", line.strip())


def is_numbered_document(source: SourceFile) -> bool:
    """Numbered paragraphs, perhaps below a title, and not a table whose rows have ids."""
    if is_binary_table(source):
        return False
    first, *others = (line for line in source.head.split("\n") if line.strip())
    has_header = "\t" in first.strip() and not _NUMBERING.match(first)
    return not has_header and 2 * sum(bool(_NUMBERING.match(line)) for line in (first, *others)) > len(others)


def is_headerless_document(source: SourceFile) -> bool:
    """A document named by itself, as by `docs/*.txt`. No header has a value that recurs as a label."""
    if is_binary_table(source) or is_fasttext(source) or is_rct(source):
        return False
    first, *others = (line.rstrip().split("\t") for line in source.head.split("\n") if line.strip())
    recurs = any(len(cells) == 2 and (cells[0] == first[0] or cells[1:] == first[1:]) for cells in others)
    return len(first) == 2 and recurs and not _is_header(*first) and not _is_header(*first[::-1])


def _is_header(text: str, label: str) -> bool:
    return column_key(text) in USUAL_NAMES["text"][0] and column_key(label) in USUAL_NAMES["label"][0]


def _is_document(name: str, suffixes: tuple[str, ...]) -> bool:
    path = PurePosixPath(name.lower().removesuffix(".gz"))
    return path.suffix in suffixes and path.stem not in ("readme", "license", "licence")


def _read_lines(reading: FileReading, source: SourceFile, document: str, *, label_first: bool, labelled: bool) -> None:
    lines = [(f"line {n}", line) for n, line in enumerate(source.text.split("\n"), start=1) if line.strip()]
    for number, (place, line) in enumerate(lines, start=1):
        if len(line) > MAX_FIELD_CHARACTERS:
            raise field_too_long(source.name, place)
        numbering, rest = ("", line) if labelled else _unnumbered(line)
        text, label = _sides(rest, label_first=label_first)
        if not labelled and len(label.split()) > MOST_WORDS_IN_A_LABEL:  # a tab within the text
            text, label = rest, ""
        if number == 1 and _is_header(text, label):
            reading.skipped.append(Skipped(source.name, place, "a header"))
            continue
        id, labels = f"{document}:{number}", (label.strip(),) if label else ()
        cells = {"id": id, "document": document, "text": text.strip(), "label": label.strip()}
        cells |= {"number": numbering} if numbering else {}
        annotation = Annotation(source.name, place, id, document, text.strip(), labels, (id,))
        reading.annotations.append(annotation._replace(written=Written(cells, ["label"])))


def _sides(line: str, *, label_first: bool) -> tuple[str, str]:
    """The text and the label."""
    if label_first:
        label, tab, text = line.partition("\t")
    else:
        text, tab, label = line.rstrip().rpartition("\t")
    return (text.strip(" "), label.strip(" ")) if tab else (label.strip(" "), "")
