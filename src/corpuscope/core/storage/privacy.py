"""What corpuscope writes is open to nobody who cannot read what it was made from."""

import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from corpuscope.core.storage.files import visible_files

GROUP, OTHERS = stat.S_IRWXG, stat.S_IRWXO
PRIVATE = GROUP | OTHERS
_DERIVED_FROM_TEXTS = ("vectors", "written")
_CACHE_PARTS = {*_DERIVED_FROM_TEXTS, "models", "code"}


def withheld(inputs: Iterable[Path], output: Path) -> int:
    """The permissions that `output` must not have, as a umask.

    A closed folder above an input hides it too, unless it lies above the output as well.
    """
    output = output.resolve()
    group, mask = _group_of_new_file(output), 0
    files = {file.resolve() for path in inputs for file in [path, *(visible_files(path) if path.is_dir() else [])]}
    for path in files | ({folder for file in files for folder in file.parents} - {output, *output.parents}):
        with suppress(OSError):  # a missing input is named later
            status = path.stat()
            needed = stat.S_IXOTH if stat.S_ISDIR(status.st_mode) else stat.S_IROTH
            by_group, by_others = status.st_mode & needed << 3, status.st_mode & needed
            if not (by_group and by_others):
                mask |= OTHERS if by_group and status.st_gid == group else PRIVATE
    return mask


def _group_of_new_file(path: Path) -> int:
    status = next(folder for folder in (path, *path.parents) if os.path.isdir(folder)).stat()  # noqa: PTH112
    return status.st_gid if status.st_mode & stat.S_ISGID or sys.platform == "darwin" else os.getegid()


def close_cache(cache: Path) -> None:
    """Keep the cache to its owner. In a folder that also holds the user's other things, close only our part."""
    with suppress(OSError):  # a cache that cannot be written is named by the job that needs it
        cache.mkdir(0o700, parents=True, exist_ok=True)
        is_ours = {entry.name for entry in cache.iterdir()} <= _CACHE_PARTS
        for folder in [cache] if is_ours else [cache / part for part in _DERIVED_FROM_TEXTS]:
            folder.mkdir(exist_ok=True)
            folder.chmod(0o700)
