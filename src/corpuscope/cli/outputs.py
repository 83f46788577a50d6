"""Files that a command writes outside an output folder."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from corpuscope.core.errors import InputError
from corpuscope.core.locations import default_cache
from corpuscope.core.storage.files import atomic, sha256, write_bytes
from corpuscope.core.storage.privacy import close_cache, withheld


def _receipt(file: Path) -> Path:
    """The output may lie anywhere, so the record that corpuscope wrote it is kept in the cache."""
    return default_cache() / "written" / sha256(file)


class Outputs:
    """The file `out`, and those that go with it."""

    def __init__(self, out: Path, inputs: Sequence[Path], endings: Collection[str] = (".csv",)) -> None:
        if out.suffix.lower() not in endings:
            formats = " or ".join(ending[1:].upper() for ending in endings)
            raise InputError(f"{out}: this is written as {formats}. End the name in {' or '.join(endings)}.")
        self.out, self.inputs, self.umask = out, {file.resolve() for file in inputs}, withheld(inputs, out)
        self.claim(out)

    def beside(self, ending: str) -> Path:
        return self.out.with_name(self.out.stem + ending)

    def claim(self, file: Path) -> Path:
        """Call this before the work, so that a refusal costs none."""
        if file.resolve() in self.inputs:
            raise InputError(f"{file}: this is an input. Choose another name for --out.")
        if file.exists() and not _receipt(file).exists():
            raise InputError(
                f"{file}: corpuscope did not write this file, or it has been edited. Rename it, or choose another "
                "name for --out."
            )
        return file

    @contextmanager
    def writing(self, file: Path) -> Iterator[Path]:
        close_cache(default_cache())
        with atomic(file) as partial:
            partial.touch(0o666 & ~self.umask)
            yield partial
            self.claim(file)  # somebody may have saved it meanwhile
            write_bytes(_receipt(partial), b"")

    def write(self, file: Path, content: str | bytes) -> None:
        with self.writing(file) as partial:
            partial.write_bytes(content if isinstance(content, bytes) else content.encode())

    def remove(self, file: Path) -> None:
        """What an earlier run wrote, and this one has no use for."""
        if file.exists() and _receipt(file).exists():
            file.unlink()
