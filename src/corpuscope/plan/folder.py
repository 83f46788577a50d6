"""Looking after the output folder between runs."""

import fcntl
import json
import os
from contextlib import suppress
from pathlib import Path

from corpuscope.errors import InputError

WORK = "_work"
# Set by a parent process that holds the lock and has passed it down.
LOCK_IS_INHERITED = "CORPUSCOPE_LOCK_HELD"


def lock(out: Path) -> int:
    """Hold the folder until this process ends. The system frees the lock, so a kill leaves none behind."""
    try:
        (out / WORK).mkdir(parents=True, exist_ok=True)
        descriptor = os.open(out / WORK / "lock", os.O_RDWR | os.O_CREAT, 0o666)
    except OSError as error:
        raise InputError(f"{out}: {error.strerror}. Choose another output folder.") from None
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        raise InputError(f"{out}: another run is using this folder. Wait for it, or choose another.") from None
    except OSError:
        pass  # some cluster file systems have no locks
    return descriptor


def forget_deleted(out: Path) -> None:
    """Drop each manifest that lists a file which is gone, so that its stage runs again.

    Figures and the sheets that people edit are not Snakemake outputs, since it deletes those before a job.
    """
    for manifest in (out / WORK).glob("*/*.manifest.json"):
        with suppress(ValueError, KeyError, TypeError):
            listed = json.loads(manifest.read_text(encoding="utf-8"))["files"]
            if all((out / manifest.parent.name / file).exists() for file in listed):
                continue
        manifest.unlink()
