"""One run at a time in an output folder."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from corpuscope.core.errors import InputError
from corpuscope.core.storage.lock import BusyError, locked

LOCK = ".corpuscope.lock"
# Names the folder that the parent process holds for this one.
INHERITED = "CORPUSCOPE_LOCK_HELD"
_held: ContextVar[Path | None] = ContextVar("held", default=None)


@contextmanager
def claimed(out: Path, umask: int = 0) -> Iterator[None]:
    """Hold the folder, unless the caller does already. One that was made for this and stayed empty goes again."""
    out = out.resolve()
    if out == _held.get() or str(out) == os.environ.get(INHERITED):
        yield
        return
    if os.path.isfile(out):  # noqa: PTH113 (which does not raise below a closed folder)
        raise InputError(f"{out} is a file. Choose a folder for the output.")
    with ExitStack() as stack:
        try:
            stack.callback(_remove_if_empty, [folder for folder in (out, *out.parents) if not folder.exists()])
            out.mkdir(0o777 & ~umask, parents=True, exist_ok=True)
            stack.enter_context(locked(out / LOCK, wait=False))
        except BusyError as holder:
            raise InputError(
                f"{out}: another run is using this folder ({holder}). Wait for it, stop it, or choose another folder."
            ) from None
        except OSError as error:
            raise InputError(f"{out}: {error.strerror}. Choose another output folder.") from None
        _held.set(out)
        stack.callback(_held.set, None)
        yield


def passed_down() -> dict[str, str]:
    """The environment that lets a child process work in the folder that this one holds."""
    return {INHERITED: str(_held.get() or "")}


def _remove_if_empty(folders: Iterable[Path]) -> None:
    with suppress(OSError):
        for folder in folders:
            folder.rmdir()
