"""Bring one pinned file here: from the mirror if it is there, else from the network."""

import shutil
import sys
from pathlib import Path

from corpuscope.core.errors import InputError
from corpuscope.core.fetch.faults import DownloadError
from corpuscope.core.fetch.sources import HuggingFaceSource, Source
from corpuscope.core.fetch.transfer import forget, transfer
from corpuscope.core.storage.files import atomic


def obtain_either(source: Source, downloads: Path, mirror: Path | None) -> Source:
    """Put `source` or its second source under `downloads`, and say which. The network is asked last."""
    choices = [source, *filter(None, [source.second])]
    at_hand = [each for each in choices if each.matches(downloads / each.mirror_path) or each.in_mirror(mirror)]
    failures = []
    for each in at_hand or choices:
        try:
            obtain(each, downloads / each.mirror_path, mirror)
            return each
        except DownloadError as error:
            failures.append(error)
    raise failures[0]


def obtain(source: Source, target: Path, mirror: Path | None = None, *, unfinished: Path | None = None) -> Path:
    """Make `target` a verified copy of `source`. It never holds part of a file.

    A cut download is left in `unfinished`, if given, for the next call to resume. The caller must hold a lock on it.
    """
    if source.matches(target):
        return target
    if target.exists():
        print(f"warning: {target} is damaged; fetching it again.", file=sys.stderr)
    with atomic(target) as partial:
        if mirrored := source.in_mirror(mirror):
            shutil.copyfile(mirrored, partial)
            if not source.matches(partial):
                raise InputError(f"{mirrored} has the wrong checksum. Replace it with {source.url} or remove it.")
            return target
        try:
            _download(source, unfinished or partial)
        except BaseException as error:
            if not unfinished:
                forget(partial)
            if isinstance(error, DownloadError):
                raise type(error)(f"Cannot download {source.url}: {error}. {_ways_out(source, mirror)}") from None
            raise
        if unfinished:
            unfinished.replace(partial)
    return target


def _download(source: Source, partial: Path) -> None:
    partial.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(source, HuggingFaceSource):
        from corpuscope.core.fetch.hugging_face import transfer_model_file  # slow to import

        transfer_model_file(source, partial)
    else:
        transfer(source, partial)


def _ways_out(source: Source, mirror: Path | None) -> str:
    place = f"MIRROR/{source.mirror_path}, where MIRROR is the folder in the config's `mirror` or CORPUSCOPE_MIRROR"
    return (
        "Finished files are kept, so the same command goes on from here. "
        f"Or save the file as {f'{mirror / source.mirror_path} in your mirror' if mirror else place}. "
        "The encoder `lexical` and `corpuscope example` need no download."
    )
