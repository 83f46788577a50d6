"""Start `corpuscope review`, and use it as a browser would."""

import multiprocessing
import os
import subprocess
from contextlib import contextmanager, redirect_stdout
from unittest import mock
from uuid import uuid4

import requests
from support import CORPUSCOPE

from corpuscope.journal.reading import read_journal

IDLE = "main:not([aria-busy=true])"  # a busy page ignores keys


class Served:
    def __init__(self, process, output):
        self.process, self.address = process, output.readline().strip()
        assert self.address.startswith("http://127.0.0.1:"), process.communicate()
        self.session = requests.Session()
        self.session.trust_env = False

    def get(self, path, job, **query):
        response = self.session.get(f"{self.address}api/{path}", params={"job": job, **query})
        response.raise_for_status()
        return response.json()

    def save(self, job, item, queue="read", event=None, **value):
        body = {"event": event or uuid4().hex, "token": item["token"], "shown": item["value"], "value": value}
        return self.session.post(f"{self.address}api/save", params={"job": job}, json=body | {"queue": queue})


@contextmanager
def served(out, *arguments, command=CORPUSCOPE, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "review", out, "--no-browser", *arguments], **pipes, **options) as process:
        try:
            yield Served(process, process.stdout)
        finally:
            process.terminate()


def _serve_alone(out, pipe):
    from corpuscope.cli import main

    no_worker = mock.patch("corpuscope.page.screening.ScreeningDesk._start_worker")
    with os.fdopen(os.dup(pipe.fileno()), "w") as output, redirect_stdout(output), no_worker:
        main(["review", str(out), "--no-browser"])


@contextmanager
def forked(out):
    """The same server, but quick to start, and with no process to rank again. It is killed at the end."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["corpuscope.cli.reviewing", "pytest", "requests", "pyarrow.pandas_compat"])
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_serve_alone, args=(out, theirs))
    process.start()
    theirs.close()
    try:
        with ours, open(ours.fileno(), closefd=False) as output:
            yield Served(process, output)
    finally:
        process.kill()
        process.join()


def logged(folder):
    """What was decided on the page."""
    return [event._asdict() for event in sorted(read_journal(folder)) if event.origin == "page"]


def press(page, *keys):
    """Each key, once the page has finished with the one before."""
    page.wait_for_selector(IDLE)
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_selector(IDLE)
