"""Unpack a model's tar archive."""

import gzip
import lzma
import shutil
import tarfile
import zlib
from pathlib import Path

from corpuscope.core.errors import quoted


class BadArchiveError(Exception):
    """The archive itself is at fault, so keeping it is of no use."""


def unpack(packed: Path, folder: Path) -> None:
    """Write plain files below `folder`, and nothing else. tarfile's own filter for that needs Python 3.11.4."""
    try:
        with tarfile.open(packed) as archive:
            for member in archive:
                _write(archive, member, folder)
            while archive.fileobj.read(1 << 20):  # gzip checks its CRC only at the very end
                pass
    except (tarfile.TarError, EOFError, gzip.BadGzipFile, zlib.error, lzma.LZMAError):
        raise BadArchiveError("is not a whole model archive") from None
    if not (folder / "saved_model.pb").is_file():
        raise BadArchiveError("holds no TensorFlow SavedModel")


def _write(archive: tarfile.TarFile, member: tarfile.TarInfo, folder: Path) -> None:
    target = (folder / member.name.lstrip("/")).resolve()
    if not target.is_relative_to(folder.resolve()) or not (member.isfile() or member.isdir()):
        raise BadArchiveError(f"holds {quoted(member.name)}, which is not a plain file within the model's folder")
    (target if member.isdir() else target.parent).mkdir(parents=True, exist_ok=True)
    if content := archive.extractfile(member):
        with target.open("wb") as stream:
            shutil.copyfileobj(content, stream)
