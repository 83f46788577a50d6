"""The lasting cache of downloaded models."""

import shutil
import sys
from pathlib import Path

from corpuscope.core.errors import InputError
from corpuscope.core.fetch.download import obtain
from corpuscope.core.fetch.sources import Source
from corpuscope.core.storage.files import sha256, write_text
from corpuscope.core.storage.lock import locked
from corpuscope.core.storage.privacy import close_cache
from corpuscope.models.encoders.archive import BadArchiveError, unpack
from corpuscope.models.encoders.catalogue import Encoder

_SEAL = ".checksum"


def model_folder(encoder: Encoder, cache: Path) -> Path:
    return encoder.folder or cache / "models" / encoder.identity[:16]


def is_installed(encoder: Encoder, cache: Path) -> bool:
    folder = model_folder(encoder, cache)
    if encoder.archive:
        seal = folder / _SEAL
        return seal.is_file() and seal.read_bytes() == sha256(folder).encode()
    return all(source.matches(folder / path) for path, source in encoder.files.items())


def install(encoder: Encoder, cache: Path, mirror: Path | None = None) -> None:
    """Download whatever is missing or damaged. Several runs may call this at once."""
    if is_installed(encoder, cache):
        return
    folder = model_folder(encoder, cache)
    downloads = folder.with_suffix(".download")  # outlives a failure, so that the next run goes on from it
    close_cache(cache)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with locked(folder.with_suffix(".lease"), wait=True):
        for leftover in [*folder.rglob(".*.partial"), *downloads.glob(".*.partial")]:
            leftover.unlink()
        for path, source in encoder.files.items():
            obtain(source, folder / path, mirror, unfinished=downloads / source.name)
        if encoder.archive and not is_installed(encoder, cache):
            _install_archive(encoder.archive, folder, downloads, mirror)
        shutil.rmtree(downloads, ignore_errors=True)


def _install_archive(archive: Source, folder: Path, downloads: Path, mirror: Path | None) -> None:
    """tensorflow-hub's own cache never recovers from a half-emptied entry; a seal written last does."""
    if folder.exists():
        if any(folder.iterdir()):
            print(f"warning: the model in {folder} is incomplete; installing it again.", file=sys.stderr)
        shutil.rmtree(folder)
    mirrored = archive.in_mirror(mirror)
    packed = mirrored or obtain(archive, downloads / "archive", mirror, unfinished=downloads / "unfinished")
    try:
        unpack(packed, folder)
    except BadArchiveError as problem:
        shutil.rmtree(folder, ignore_errors=True)
        if mirrored:
            raise InputError(f"{mirrored} {problem}. Replace it with {archive.url} or remove it.") from None
        packed.unlink()
        raise InputError(f"{archive.url} {problem}. Check the handle, then run the same command again.") from None
    write_text(folder / _SEAL, sha256(folder))
