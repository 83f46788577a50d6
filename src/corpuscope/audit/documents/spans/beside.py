"""Spans that are kept beside their documents: in a table, or in brat's files."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from corpuscope.audit.data.read.columns import NO_COLUMN, USUAL_NAMES
from corpuscope.audit.data.read.model import Choices
from corpuscope.audit.documents.files import read_document
from corpuscope.audit.documents.spans.model import Marked, Span
from corpuscope.core.errors import InputError, listing, quoted
from corpuscope.core.files.source import SourceFile
from corpuscope.core.files.spreadsheet_text import unguard
from corpuscope.core.storage.files import visible_files
from corpuscope.core.tables.table import Table, cell_text

STARTS = {"start", "begin", "startoffset", "startchar", "charstart", "spanstart", "startindex", "startpos", "from"}
ENDS = {"end", "stop", "endoffset", "endchar", "charend", "spanend", "endindex", "endpos", "to"}
NAMES = {
    "document": USUAL_NAMES["document"],
    "label": (USUAL_NAMES["label"][0], {"type"}, USUAL_NAMES["label"][1]),
    "start": (STARTS,),
    "end": (ENDS,),
    "text": ({"text", "quote", "quotation", "span", "spantext", "passage", "segment", "sentence"},),
    "annotator": USUAL_NAMES["annotator"],
}
HEADER = {name for tiers in NAMES.values() for tier in tiers for name in tier}
_BRAT_SPAN = re.compile(r"T\S*\t(\S+) (\d+ \d+(?:;\d+ \d+)*)(?:\t(.*))?")


def span_columns(table: Table, choices: Choices) -> dict[str, str | None]:
    chosen: dict[str, str | None] = {}
    for role, tiers in NAMES.items():
        if given := getattr(choices, role, None):
            chosen[role] = None if given == NO_COLUMN else table.find(given)
        else:
            chosen[role] = next((column for tier in tiers for column in table.named(tier)), None)
    if lacking := [role for role in ("document", "label", "start", "end") if not chosen[role]]:
        raise InputError(f"{table.name}: no column for the {lacking[0]} among {listing(table.columns)}. Name one so.")
    return chosen


def from_table(
    table: Table, chosen: dict[str, str | None], files: dict[str, Path], encoding: str | None
) -> list[Marked]:
    """A row names its document as `files` does, or without the folder or the ending."""
    meant = defaultdict(set)
    for name in files:
        for path in (PurePosixPath(name), PurePosixPath(PurePosixPath(name).name)):
            meant[str(path)].add(name)
            meant[str(path.with_suffix(""))].add(name)
    marked, texts = dict[tuple[str, str], Marked](), dict[str, str]()
    for place, cells in table.rows:
        cell = {role: unguard(cell_text(cells.get(column or ""))) for role, column in chosen.items()}
        where, written = f"{table.name}, {place}", cell["document"].replace("\\", "/")
        names = {written} & files.keys() or meant[written] or meant[PurePosixPath(written).name]
        if len(names) != 1:
            found = f"could be {listing(sorted(names), 3)}" if names else "is not in the folder of --spans-of"
            raise InputError(f"{where}: the document {quoted(written)} {found}. Correct its name.")
        if not (cell["start"].isdecimal() and cell["end"].isdecimal() and cell["label"]) or len(cell["end"]) > 12:
            raise InputError(f"{where}: a span needs a label, and whole numbers as its start and end. Fill them in.")
        (name,) = names
        texts[name] = texts.get(name) or read_document(name, files[name], encoding).text
        own = marked.setdefault((name, cell["annotator"]), Marked(table.name, name, texts[name], cell["annotator"]))
        own.spans.append(Span(place, int(cell["start"]), int(cell["end"]), cell["label"], cell["text"]))
    return list(marked.values())


def brat_files(paths: Sequence[Path]) -> list[Path]:
    return [
        file for path in paths for file in (visible_files(path) if path.is_dir() else [path]) if file.suffix == ".ann"
    ]


def from_brat(files: Sequence[Path], texts_in: Sequence[Path], encoding: str | None) -> list[Marked]:
    """Folders that hold the same text are its annotators."""
    marked = []
    for file in files:
        beside = [file.with_suffix(".txt"), *(folder / f"{file.stem}.txt" for folder in texts_in)]
        if not (found := next(filter(Path.exists, beside), None)):
            raise InputError(
                f"{file}: there is no {beside[0].name} beside it. Add it, or name its folder with --spans-of."
            )
        folder, source = file.resolve().parent.name, SourceFile.open(file, encoding=encoding)
        own = Marked(f"{folder}/{file.name}", file.stem, read_document(found.name, found, encoding).text, folder)
        for number, line in enumerate(source.text.split("\n") if source.content.strip() else (), start=1):
            if match := _BRAT_SPAN.fullmatch(line):
                pieces = [tuple(map(int, piece.split())) for piece in match[2].split(";")]
                quote = (match[3] or "") * (len(pieces) == 1)
                own.spans += [Span(f"line {number}", start, end, match[1], quote) for start, end in pieces]
            elif line.startswith("T"):
                raise InputError(f"{file}, line {number}: not a span as brat writes it. Correct it.")
        own.is_read = bool(own.spans)
        marked.append(own)
    versions = Counter(name for name, _ in {(own.document, own.text) for own in marked})
    for own in (own for own in marked if versions[own.document] > 1):
        own.document = f"{own.annotator}/{own.document}"
    return marked
