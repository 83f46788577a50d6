"""Files that a command writes outside an output folder."""

import hashlib
from collections.abc import Collection, Sequence
from pathlib import Path

from corpuscope.core.errors import InputError
from corpuscope.core.locations import default_cache
from corpuscope.core.storage.files import sha256, write_bytes
from corpuscope.core.storage.privacy import close_cache, withheld


def _receipt(checksum: str) -> Path:
    """The output may lie anywhere, so the record that corpuscope wrote it is kept in the cache."""
    return default_cache() / "written" / checksum


def refuse_to_overwrite(out: Path, inputs: Sequence[Path], endings: Collection[str] = (".csv",)) -> None:
    if out.suffix.lower() not in endings:
        raise InputError(
            f"{out}: this is written as {' or '.join(e[1:].upper() for e in endings)}. End the name in "
            f"{' or '.join(endings)}."
        )
    if any(out.resolve() == file.resolve() for file in inputs):
        raise InputError(f"{out}: this is an input. Choose another name for --out.")
    if out.exists() and not _receipt(sha256(out)).exists():
        raise InputError(
            f"{out}: corpuscope did not write this file, or it has been edited. Choose another name for --out."
        )


def write_output(out: Path, content: bytes, inputs: Sequence[Path]) -> None:
    close_cache(default_cache())
    write_bytes(_receipt(hashlib.sha256(content).hexdigest()), b"")
    write_bytes(out, content, umask=withheld(inputs, out))
