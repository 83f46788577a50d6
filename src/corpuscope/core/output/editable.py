"""Write a file that people edit, without ever writing over their edits."""

import os
import sys
from collections.abc import Collection, Iterator
from hashlib import sha256 as hash_bytes
from itertools import count
from pathlib import Path

from corpuscope.core.output.seals import is_unedited, seal
from corpuscope.core.storage.files import sha256, write_bytes


def numbered(path: Path) -> Iterator[Path]:
    """`name.ext`, `name-2.ext`, and so on."""
    return (path if number == 1 else path.with_stem(f"{path.stem}-{number}") for number in count(1))


def free_place(out: Path, path: Path, content: bytes, inputs: Collection[Path] = ()) -> Path:
    """`path`, or if someone has changed that or the run reads it, the first numbered name that is free."""
    checksum = hash_bytes(content).hexdigest()

    def is_free(target: Path) -> bool:
        if not os.path.lexists(out / target) or sha256(out / target) == checksum:
            return True
        return is_unedited(out, target) and (out / target).resolve() not in inputs

    target = next(filter(is_free, numbered(path)))
    if target != path:
        kept = "is an input of this run" if (out / path).resolve() in inputs else "has been edited"
        advice = "" if (out / path).resolve() in inputs else " To use your edits, pass the edited file to the next run."
        print(
            f"warning: {path.name} {kept}, so it is left alone. The new one is {target.name}.{advice}", file=sys.stderr
        )
    return target


def publish(out: Path, path: Path, content: bytes, *, umask: int = 0) -> Path:
    """Returns where the file went, relative to `out`."""
    target, checksum = free_place(out, path, content), hash_bytes(content).hexdigest()
    if not (out / target).exists() or sha256(out / target) != checksum:
        seal(out, target, checksum)
        write_bytes(out / target, content, umask=umask)
    return target
