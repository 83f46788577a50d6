"""A file's bytes, and their decoding into text."""

import codecs
import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath

from corpuscope.core.errors import InputError
from corpuscope.core.files.encoding import checked_name, detect, encoding_note, is_unicode
from corpuscope.core.files.limits import MAX_FILE_BYTES
from corpuscope.core.files.unsupported import refuse_known_archive, refuse_known_bytes, unsupported

HEAD_BYTES = 500_000
_CONTROL_CODE = re.compile(r"[\x01-\x08\x0e-\x19]")


@dataclass(frozen=True)
class Skipped:
    """Something in a file that takes no part in the run, and why."""

    file: str
    place: str
    reason: str


@dataclass(frozen=True)
class SourceFile:
    name: str  # as messages show it
    content: bytes
    legacy_encoding: str | None = None  # what the user says it is, if it is not Unicode

    @classmethod
    def open(cls, path: Path, name: str = "", encoding: str | None = None) -> "SourceFile":
        try:
            _check_size(path.name, path.stat().st_size)
            return cls(name or path.name, path.read_bytes(), encoding and checked_name(encoding))._gunzipped()
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}. Check the path.") from None

    def _gunzipped(self) -> "SourceFile":
        if not self.content.startswith(b"\x1f\x8b"):
            return self
        try:
            with gzip.open(io.BytesIO(self.content)) as stream:
                size = stream.seek(MAX_FILE_BYTES + 1)  # measured without holding it
                _check_size(self.name, size)
                stream.seek(0)
                return replace(self, content=stream.read(size))
        except (OSError, EOFError, zlib.error):
            raise InputError(f"{self.name}: the gzip file is damaged or cut short. Save it again.") from None

    @property
    def bare_name(self) -> PurePosixPath:
        return PurePosixPath(self.name.removesuffix(".gz"))

    @cached_property
    def encoding(self) -> str:
        refuse_known_bytes(self.name, self.content)
        detected = detect(self.content)
        if is_unicode(detected):
            return detected.removesuffix("-sig")
        return "utf-8" if self.content.isascii() else self.legacy_encoding or detected or "utf-8"

    @property
    def notes(self) -> list[str]:
        given = bool(self.legacy_encoding)
        return [] if is_unicode(self.encoding) else [encoding_note(self.name, self.encoding, self.text, given=given)]

    @cached_property
    def head(self) -> str:
        """The start of `text`, by which a format is recognised and a file refused before all of it is decoded."""
        head = _tidied(codecs.getincrementaldecoder(self.encoding)("replace").decode(self.content[:HEAD_BYTES]))
        if len(_CONTROL_CODE.findall(head[:4096])) > max(4, len(head[:4096]) / 25):
            raise unsupported(self.name, "this is not a text file or a known table, so it")
        if not head.strip():
            raise InputError(f"{self.name}: the file is empty. Export it again.")
        return head

    @cached_property
    def text(self) -> str:
        """The content with Unix line ends and no byte-order marks."""
        return _tidied(self.untouched_text)

    @property
    def untouched_text(self) -> str:
        """What offsets count in: the line ends stay, and only the mark at the start goes."""
        try:
            return self.head and self.content.decode(self.encoding, self._errors).removeprefix("\ufeff")
        except UnicodeDecodeError as error:
            line = self.content.count(b"\n", 0, error.start) + 1
            raise InputError(
                f"{self.name}, line {line}: not valid {self.encoding}; the file is cut short or mixes "
                "encodings. Save it again as UTF-8."
            ) from None

    @property
    def _errors(self) -> str:
        return "strict" if is_unicode(self.encoding) else "replace"  # `notes` counts what was replaced

    def lines(self) -> io.TextIOWrapper:
        """For counting rows without holding them."""
        return io.TextIOWrapper(io.BytesIO(self.content), self.encoding, "replace")

    def has_more_lines_than(self, limit: int) -> bool:
        return len(self.content) > limit and any(self.content.count(end) > limit for end in (b"\n", b"\r"))

    def members(self) -> list["SourceFile"]:
        """The files in a zip archive, or this file alone. Workbooks are zips too, and stay whole."""
        if not self.content.startswith(b"PK\x03\x04"):
            return [self]
        try:
            with zipfile.ZipFile(io.BytesIO(self.content)) as archive:
                _check_size(self.name, sum(member.file_size for member in archive.infolist()))
                names = sorted(name for name in archive.namelist() if not re.search(r"(^|/)(\.|__MACOSX|$)", name))
                refuse_known_archive(self.name, names)
                if {"[Content_Types].xml", "mimetype"} & set(names):
                    return [self]
                return [replace(self, name=f"{self.name}/{n}", content=archive.read(n))._gunzipped() for n in names]
        except (zipfile.BadZipFile, zlib.error, RuntimeError, NotImplementedError):
            raise InputError(f"{self.name}: damaged, cut short or password-protected. Save it again.") from None


def open_all(
    paths: list[Path], encoding: str | None = None, whole: Callable[[SourceFile], bool] | None = None
) -> list[SourceFile]:
    """Open files, and archives unless `whole` accepts them. Two files of one name are told apart by their folders."""
    resolved = [path.resolve() for path in paths]
    names = [path.name for path in paths]
    sources = []
    for index, path in enumerate(paths):
        if resolved[index] in resolved[:index]:
            raise InputError(f"{path}: given twice. Name each file once.")
        name = path.name if names.count(path.name) == 1 else f"{resolved[index].parent.name}/{path.name}"
        source = SourceFile.open(path, name, encoding)
        members = [source] if whole and whole(source) else source.members()
        if not members:
            raise InputError(f"{path}: the archive holds no files. Export it again.")
        sources += members
    return sources


def _tidied(text: str) -> str:
    """Files joined with `cat` have marks in the middle too; old tools pad with NULs and end with Ctrl-Z."""
    text = text.replace("\ufeff", "").replace("\0", "")
    return (re.sub(r"\r+\n|\r", "\n", text) if "\r" in text else text).rstrip("\x1a")


def _check_size(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"{name}: larger than the limit of {MAX_FILE_BYTES:,} bytes. Use a sample of it.")
