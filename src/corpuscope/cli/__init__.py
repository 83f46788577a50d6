"""The command line. It only writes a config and runs the Snakefile."""

import io
import os
import signal
import sys
from importlib import import_module

from corpuscope.cli.arguments import parse
from corpuscope.core.errors import InputError, printable

MODULES = {
    "run": "run_command",
    "audit": "auditing",
    "inspect": "inspection",
    "predict": "prediction",
    "sentences": "documents",
    "shares": "shares",
    "review": "reviewing",
    "journal": "journal",
    "dedupe": "deduplication",
}


def main(argv: list[str] | None = None) -> int:
    if argv is None:  # the process is ours, so `kill` may stop it as tidily as Ctrl-C does
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a terminal may lack the letters of a label
    arguments = parse(sys.argv[1:] if argv is None else argv)
    # Imported on use, so that `inspect` and `--help` answer at once.
    module = MODULES.get(arguments.command, "commands")
    try:
        getattr(import_module(f"{__name__}.{module}"), arguments.command)(arguments)
    except InputError as error:
        return _fail(str(error))
    except MemoryError:
        return _fail("The memory ran out. Use a sample of the data, or a machine with more memory.")
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        return _fail(f"{error.filename or 'the output'}: {error.strerror}. Put that right and run again.")
    except KeyboardInterrupt:
        print("\nStopped. Run the same command again to resume.", file=sys.stderr)
        return 130
    return 0


def _fail(message: str) -> int:
    """One line, whatever a file's name holds. Only a quoted log, which follows a colon, keeps its lines."""
    first, colon, log = message.partition(":\n")
    lines = [first + ":", *log.split("\n")] if colon else [message]
    print("error: " + "\n".join(map(printable, lines)), file=sys.stderr)
    return 1
