"""Failures that the user can act on. They are shown as one line, without a traceback."""

import re
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path


class InputError(Exception):
    """A file, a setting or the machine stops the run. The message gives the place and a remedy."""


class EstimatorError(InputError):
    """A fault in the user's own code. After the first line comes their part of the traceback."""


class DamagedFileError(InputError):
    """A file that the workflow made is unreadable. It has been removed, so a rerun rebuilds it."""

    def __str__(self) -> str:
        return f"{self.args[0]} Run the same command again to rebuild it."


def discard(path: Path, problem: str = "is damaged") -> DamagedFileError:
    """Remove one of the workflow's own files and return the error that says so."""
    path.unlink(missing_ok=True)
    return DamagedFileError(f"{path} {problem} and was removed.")


def require_tensorflow(user: str, alternative: str) -> None:
    if find_spec("tensorflow") is None:
        raise InputError(
            f"{user} needs TensorFlow, which is not installed. In the clone, run `make paper` or "
            f"`pip install -r envs/requirements.txt`; or go without it, with `{alternative}`."
        )


def printable(line: str) -> str:
    """Users' text must not steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line)


def quoted(value: object, width: int = 60) -> str:
    """A user's value as it appears in a message: short, in quotes and on one line."""
    text = " ".join(str(value).split())
    return repr(text if len(text) <= width else text[: width - 1] + "…")


def listing(values: Iterable[object], most: int = 12) -> str:
    names = [quoted(value) for value in values]
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def spans(places: list[str]) -> str:
    """Places in a file, with long runs shortened: `row 2, row 7 to row 90`."""
    runs: list[list[str]] = []
    for place in places:
        word, _, number = place.rpartition(" ")
        if runs and number.isdecimal() and runs[-1][-1] == f"{word} {int(number) - 1}":
            runs[-1].append(place)
        else:
            runs.append([place])
    return ", ".join(", ".join(run) if len(run) < 6 else f"{run[0]} to {run[-1]}" for run in runs)
