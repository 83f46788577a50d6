"""From the files and folders that the user names to the text of each document."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from corpuscope.core.errors import InputError
from corpuscope.core.files.source import Skipped, SourceFile
from corpuscope.core.storage.files import visible_files

MAX_BYTES, MAX_CHARACTERS = 200_000_000, 10_000_000
ALWAYS_WHOLE = (".docx", ".docm", ".pdf", ".html", ".htm", ".xhtml")
PLAIN = (".txt", ".text", ".md", "")


@dataclass(frozen=True)
class Document:
    name: str
    text: str
    is_extracted: bool = False  # and so not what the file itself holds
    notes: Sequence[str] = ()


def is_whole(paths: Sequence[Path], text_is_whole: bool) -> bool:
    """Whether these are documents to cut, and not tables or lists of ready sentences."""
    endings = {file.suffix.lower() for path in paths for file in (visible_files(path) if path.is_dir() else [path])}
    return not endings.isdisjoint(ALWAYS_WHOLE + PLAIN * text_is_whole)


def named_files(paths: Sequence[Path]) -> dict[str, Path]:
    """A document is named by its path below the folder that was given, or with several folders, from that on."""
    if missing := [path for path in paths if not path.exists()]:
        raise InputError(f"{missing[0]}: no such file. Check the path.")
    apart = len({(path if path.is_dir() else path.parent).resolve() for path in paths}) > 1
    named = []
    for path in paths:
        top = path if path.is_dir() else path.parent
        for file in visible_files(path) if path.is_dir() else [path]:
            if file.suffix != ".ann" and file.suffix != ".conf":  # brat keeps these beside the texts
                named.append((Path(top.resolve().name * apart, file.relative_to(top)).as_posix(), file))
    if twice := [name for name, times in Counter(name for name, _ in named).items() if times > 1]:
        raise InputError(f"{twice[0]}: two documents would have this name. Name each once, or the folder above them.")
    return dict(named)


def read_document(name: str, file: Path, encoding: str | None = None) -> Document:
    if file.stat().st_size > MAX_BYTES:
        raise InputError(f"{name}: larger than the limit of {MAX_BYTES:,} bytes. Split it.")
    source, suffix = SourceFile.open(file, name, encoding), file.suffix.lower()
    # The libraries are imported on use, since most runs read no documents.
    if suffix == ".pdf":
        from corpuscope.audit.documents.pdf import pdf_text

        text, notes = pdf_text(source)
        document = Document(name, text, True, notes)
    elif suffix in ALWAYS_WHOLE:
        from corpuscope.audit.documents.markup import html_text, word_text

        document = Document(name, word_text(source) if suffix.startswith(".doc") else html_text(source), True)
    elif suffix in PLAIN or suffix[1:].isdecimal():
        document = Document(name, source.untouched_text, False, source.notes)
    else:
        raise InputError(f"{name}: not a text, Word (.docx), PDF or HTML file. Save it as one of those.")
    if len(document.text) > MAX_CHARACTERS:
        raise InputError(f"{name}: longer than the limit of {MAX_CHARACTERS:,} characters. Split it.")
    if not re.search(r"[^\W_]", document.text):
        raise InputError(f"{name}: it holds no text. Check the file.")
    return document


def read_documents(files: dict[str, Path], encoding: str | None) -> Iterator[Document | Skipped]:
    """One that cannot be read does not stop the others."""
    for name, file in files.items():
        try:
            yield read_document(name, file, encoding)
        except InputError as error:
            yield Skipped(name, "whole file", str(error).removeprefix(f"{name}: "))
