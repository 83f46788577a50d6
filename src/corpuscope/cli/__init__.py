"""The command line. It only writes a config and runs the Snakefile."""

import io
import os
import sys
from importlib import import_module

from corpuscope.cli.arguments import parse
from corpuscope.errors import InputError


def main(argv: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a terminal may lack the letters of a label
    arguments = parse(sys.argv[1:] if argv is None else argv)
    # Imported on use, so that `inspect` and `--help` answer at once.
    module = "inspection" if arguments.command == "inspect" else "commands"
    try:
        getattr(import_module(f"{__name__}.{module}"), arguments.command)(arguments)
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(
            f"error: {error.filename or 'the output'}: {error.strerror}. Put that right and run again.",
            file=sys.stderr,
        )
        return 1
    except KeyboardInterrupt:
        print("\nStopped. Run the same command again to resume.", file=sys.stderr)
        return 130
    return 0
