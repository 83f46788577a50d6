"""Call a script's `main` with the flags of its rule, and turn what goes wrong into one line for the user."""

import errno
import importlib
import importlib.util
import os
import resource
import sys
import time
import traceback
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any, TextIO, get_args, get_origin

# One thread each, so that jobs neither oversubscribe the cores nor round differently with their number.
SINGLE_THREADED = ("OMP", "OPENBLAS", "MKL", "RAYON", "TF_NUM_INTRAOP", "TF_NUM_INTEROP")
BENCHMARKED = ("fit.py", "fit_chosen.py", "study.py")
MESSAGES = ("warning: ", "error: ", "progress: ")


class Stderr:
    """Everything goes to the log; messages for the user also go to the terminal."""

    def __init__(self, log: TextIO, terminal: TextIO) -> None:
        self.log, self.terminal, self.in_message = log, terminal, False

    def write(self, text: str) -> None:
        if self.in_message or text.startswith(MESSAGES):
            self.in_message = not text.endswith("\n")
            self.terminal.write(text)
            if not self.in_message:
                self.terminal.flush()
        with suppress(OSError):  # a full disk must not hide the message about it
            self.log.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.terminal, name)


def prepare(folder: str) -> None:
    """Import the very code that the recipes were made from, also in an environment that lacks it."""
    threads = os.environ.get("CORPUSCOPE_THREADS", "1")  # a user's estimator may ask for more
    for library in SINGLE_THREADED:
        os.environ[f"{library}_THREADS" if library.startswith("TF") else f"{library}_NUM_THREADS"] = threads
    spec = importlib.util.spec_from_file_location("corpuscope", Path(folder, "__init__.py"))
    assert spec and spec.loader
    sys.modules["corpuscope"] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)


def by_flag(words: list[str], names: Collection[str]) -> dict[str, list[str]]:
    """Only a known name starts a flag, so a value may start with a dash."""
    values: dict[str, list[str]] = {}
    for word in words:
        flag, equals, value = word.partition("=")
        if flag.startswith("--") and flag[2:].replace("-", "_") in names:
            current = values[flag[2:].replace("-", "_")] = [value] if equals else []
        else:
            current.append(word)
    return values


def converted(values: list[str], kind: Any) -> Any:
    """`kind` is a `Job` or a class that takes a string, a list of such, or an optional one."""
    if get_origin(kind) is list:
        return list(map(get_args(kind)[0], values))
    if get_args(kind):
        return get_args(kind)[0](*values) if values else None
    return kind.read(Path(*values)) if hasattr(kind, "read") else kind(*values)


def run(script: str, words: list[str], log: Path) -> str | None:
    """Run the job's script, and return what went wrong, if anything."""
    from corpuscope.core.errors import DamagedFileError, InputError

    try:
        main = importlib.import_module(script.removesuffix(".py")).main
        kinds = main.__annotations__
        main(**{name: converted(values, kinds[name]) for name, values in by_flag(words, kinds).items()})
    except InputError as error:
        if isinstance(error, DamagedFileError):
            print(f"repairable: {error.args[0]}", file=sys.stderr)  # in the log, this lets the command line try again
        return str(error)
    except MemoryError:
        return "Out of memory. Use fewer cores or a larger machine, then run the same command again."
    except Exception as error:
        cause = error.args[0] if error.args and isinstance(error.args[0], OSError) else error
        if getattr(cause, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            return "The disk is full. Free space in the output folder and the cache, then run the same command again."
        if isinstance(cause, PermissionError):
            return f"{cause.filename}: {cause.strerror}. Check its permissions."
        traceback.print_exc()
        return f"A fault in corpuscope ({type(error).__name__}). Please report it with {log.resolve()}"
    return None


def run_job(arguments: list[str], terminal_descriptor: int) -> int:
    script, _log_flag, log_file, *words = arguments
    terminal = os.fdopen(terminal_descriptor, "w", errors="backslashreplace")
    with suppress(OSError):
        log = os.open(log_file, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o666)
        os.dup2(log, 1)
        os.dup2(log, 2)
    sys.stderr = Stderr(sys.stderr, terminal)
    start = time.monotonic()
    if problem := run(script, words, Path(log_file)):
        print(f"error: {problem}", file=sys.stderr)
    usage = resource.getrusage(resource.RUSAGE_SELF)
    peak_mb = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"Used {usage.ru_utime + usage.ru_stime:.1f} CPU s and {peak_mb:.0f} MB.", file=sys.stderr)
    with suppress(OSError):
        sys.stdout.flush()
        if script in BENCHMARKED and not problem:  # Snakemake replaces it, unless the job was forked
            seconds, cpu = time.monotonic() - start, usage.ru_utime + usage.ru_stime
            measured = f"{seconds:.2f}\t{timedelta(seconds=int(seconds))}\t{peak_mb:.2f}\t{cpu:.2f}\n"
            Path(log_file).with_suffix(".tsv").write_text("s\th:m:s\tmax_rss\tcpu_time\n" + measured)
    return int(problem is not None)
