"""A file's bytes, and their decoding into text."""

import codecs
import io
import re
import zipfile
import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from corpuscope.errors import InputError
from corpuscope.read.limits import MAX_FILE_BYTES

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_UTF8_CHARACTER = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x19]")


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

    @classmethod
    def open(cls, path: Path) -> "SourceFile":
        try:
            _check_size(path.name, path.stat().st_size)
            return cls(path.name, path.read_bytes())
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}. Check the path.") from None

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @cached_property
    def encoding(self) -> str:
        for mark, encoding in _BYTE_ORDER_MARKS.items():
            if self.content.startswith(mark):
                return encoding
        start = self.content[:4096]
        even, odd = start[::2].count(0), start[1::2].count(0)
        if max(even, odd) > len(start) / 8 > 4 * min(even, odd):
            return "utf-16-be" if even > odd else "utf-16-le"
        if len(_CONTROL_BYTE.findall(start)) > len(start) / 25:
            raise InputError(f"{self.name}: not a text file or a known table format. Export it as CSV or xlsx.")
        try:
            self.content.decode("utf-8")
        except UnicodeDecodeError:
            # Reading half-UTF-8 as cp1252 would garble it without a word, so that stays an error.
            return "utf-8" if _UTF8_CHARACTER.search(self.content) else "cp1252"
        return "utf-8"

    @cached_property
    def text(self) -> str:
        """The content with Unix line ends and no byte-order marks."""
        try:
            text = self.content.decode(self.encoding)
        except UnicodeDecodeError as error:
            line = self.content.count(b"\n", 0, error.start) + 1
            raise InputError(
                f"{self.name}, line {line}: not valid {self.encoding}; the file is cut short or mixes "
                "encodings. Save it again as UTF-8."
            ) from None
        # Files joined with `cat` have marks in the middle too; old tools pad with NULs and end with Ctrl-Z.
        text = re.sub(r"\r+\n|\r", "\n", text.replace("\ufeff", "").replace("\0", "")).rstrip("\x1a")
        if not text.strip():
            raise InputError(f"{self.name}: the file is empty. Export it again.")
        return text

    def members(self) -> list["SourceFile"]:
        """The files in a zip archive, or this file alone. Workbooks are zips too, and stay whole."""
        if not self.content.startswith(b"PK\x03\x04"):
            return [self]
        try:
            with zipfile.ZipFile(io.BytesIO(self.content)) as archive:
                _check_size(self.name, sum(member.file_size for member in archive.infolist()))
                names = sorted(name for name in archive.namelist() if not re.search(r"(^|/)(\.|__MACOSX|$)", name))
                if {"[Content_Types].xml", "mimetype"} & set(names):
                    return [self]
                return [SourceFile(f"{self.name}/{name}", archive.read(name)) for name in names]
        except (zipfile.BadZipFile, zlib.error, RuntimeError, NotImplementedError):
            raise InputError(f"{self.name}: damaged, cut short or password-protected. Save it again.") from None


def open_all(paths: list[Path]) -> list[SourceFile]:
    """Open files and archives. Two files of one name are told apart by their folders."""
    resolved = [path.resolve() for path in paths]
    names = [path.name for path in paths]
    sources = []
    for index, path in enumerate(paths):
        if resolved[index] in resolved[:index]:
            raise InputError(f"{path}: given twice. Name each file once.")
        name = path.name if names.count(path.name) == 1 else f"{resolved[index].parent.name}/{path.name}"
        members = SourceFile(name, SourceFile.open(path).content).members()
        if not members:
            raise InputError(f"{path}: the archive holds no files. Export it again.")
        sources += members
    return sources


def _check_size(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"{name}: larger than the limit of {MAX_FILE_BYTES:,} bytes. Use a sample of it.")
