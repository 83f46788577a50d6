"""Fork local jobs from one process, so that each library is imported once in a run and not once in a job.

`warm.py PACKAGE SOCKET_FD` serves until its standard input closes, which it does when Snakemake ends in any way.
`launch.py` hands its job over when CORPUSCOPE_WARM names the socket.
"""

import ast
import gc
import importlib
import os
import select
import signal
import socket
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from run_job import prepare, run_job

# Libraries import these on first use, which nearly every job makes.
IMPORTED_ON_USE = ["numpy.ma", "numpy.random", "pydantic.type_adapter", "pydantic.dataclasses"]


def preload(script: str, words: list[str]) -> None:
    """A script may list, in a function `imported_later`, what it imports only once it runs."""
    with suppress(Exception):  # the job meets the same fault, and reports it
        module = importlib.import_module(script.removesuffix(".py"))
        for name in IMPORTED_ON_USE + getattr(module, "imported_later", lambda words: [])(words):
            importlib.import_module(name)
    gc.freeze()  # or each job's first collection would copy every page


def work(connection: socket.socket, words: list[str], terminal: int) -> NoReturn:
    def end_with_launcher() -> None:
        connection.recv(1)
        os._exit(1)

    try:
        gc.set_threshold(20_000)  # a job makes many objects and few cycles
        gc.enable()
        threading.Thread(target=end_with_launcher, daemon=True).start()
        connection.sendall(bytes([run_job(words, terminal)]))
    finally:
        os._exit(0)


def collect_jobs(options: int) -> None:
    """A job's CPU time counts towards the run's only once it has been waited for."""
    with suppress(ChildProcessError):
        while os.waitpid(-1, options)[0]:
            pass


def start_job(connection: socket.socket, listener: socket.socket) -> None:
    (terminal,) = socket.recv_fds(connection, 1, 1)[1]
    with connection.makefile("rb") as stream:
        words = ast.literal_eval(stream.readline().decode())
    preload(words[0], words[1:])
    if os.fork() == 0:
        listener.close()
        work(connection, words, terminal)
    os.close(terminal)


def serve(listener: socket.socket) -> None:
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        # A launcher may be killed as it speaks.
        with listener.accept()[0] as connection, suppress(ValueError, SyntaxError):
            start_job(connection, listener)
        collect_jobs(os.WNOHANG)


if __name__ == "__main__":
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.disable()  # this process only imports
    prepare(sys.argv[1])
    listener = socket.socket(fileno=int(sys.argv[2]))
    serve(listener)
    with suppress(OSError):
        address = Path(listener.getsockname())
        address.unlink()
        address.parent.rmdir()
    collect_jobs(0)
    os._exit(0)
