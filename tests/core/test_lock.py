"""The lock, and the output folder that it guards."""

import errno
import fcntl
import os
import re
import signal
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pandas as pd
import pytest

from corpuscope import run_audit
from corpuscope.cli.commands import checked_run
from corpuscope.core.errors import InputError
from corpuscope.core.storage import lock
from corpuscope.core.storage.lock import BusyError, locked
from corpuscope.journal.event import SET, Event
from corpuscope.journal.writing import Sitting
from corpuscope.plan.claim import LOCK, claimed

HOLD = """
import pathlib, sys
from corpuscope.core.storage import lock
lock.LEASE_SECONDS = 2.0
with lock.locked(pathlib.Path(sys.argv[1]), wait=False):
    print(flush=True)
    sys.stdin.read()
"""


@pytest.fixture(autouse=True)
def network_file_system(monkeypatch):
    """It has no locks, and cannot sync a folder. Leases are short, to save time."""

    def no_locks(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    def sync_files(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(fcntl, "flock", no_locks)
    monkeypatch.setattr(fcntl, "lockf", no_locks)
    monkeypatch.setattr(os, "fsync", sync_files)
    monkeypatch.setattr(lock, "LEASE_SECONDS", 2.0)


@contextmanager
def held_by_another(file):
    with subprocess.Popen([sys.executable, "-c", HOLD, file], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        try:
            yield holder
        finally:
            holder.kill()


def test_a_holder_is_named_while_it_lives_and_gives_way_when_killed(tmp_path, capsys):
    file = tmp_path / "lock"
    with held_by_another(file) as holder:
        with pytest.raises(BusyError, match=f"process {holder.pid} on "), locked(file, wait=False):
            pass
        holder.send_signal(signal.SIGSTOP)
        os.waitid(os.P_PID, holder.pid, os.WSTOPPED)
        with pytest.raises(BusyError, match="suspended"), locked(file, wait=False):
            pass
        holder.kill()  # and not waited for, so it lingers as a zombie
        os.waitid(os.P_PID, holder.pid, os.WEXITED | os.WNOWAIT)
        with locked(file, wait=False):
            assert f"={os.getpid()}\n" in file.read_text()
    assert not file.exists()
    assert not capsys.readouterr().err


def test_a_lock_left_on_another_machine_runs_out(tmp_path, monkeypatch):
    monkeypatch.setattr(lock, "LEASE_SECONDS", 0.3)
    file = tmp_path / "lock"
    with locked(file, wait=False):
        left, changed = re.subn(r"(?m)^host=.*", "host=another-node", file.read_text())
    assert changed == 1
    file.write_text(left)
    with locked(file, wait=False):
        assert "another-node" not in file.read_text()


def test_a_second_command_changes_nothing_in_a_busy_folder(tmp_path, write):
    out, history = tmp_path / "out", write("past.csv", "title,decision\nOne,1\n")
    write("out/config.yaml", "seed: 1\n")
    entry = {"history": [history], "candidates": [history]}
    settings = {"out": out, "datasets": [], "collections": ["a"], "catalogue": {"collections": {"a": entry}}}
    with held_by_another(out / LOCK) as holder, pytest.raises(InputError, match=f"another run .*process {holder.pid}"):
        checked_run(settings | {"encoder": "lexical"})
    assert {file.name: file.read_text() for file in out.rglob("*") if file.name != LOCK} == {"config.yaml": "seed: 1\n"}


def test_a_dataframe_is_not_saved_in_a_busy_folder(tmp_path):
    with held_by_another(tmp_path / LOCK), pytest.raises(InputError, match="another run"):
        run_audit(pd.DataFrame({"text": ["One."], "label": ["a"]}), out=tmp_path)
    assert [file.name for file in tmp_path.iterdir()] == [LOCK]


def test_a_claim_keeps_other_threads_out_and_leaves_no_empty_folder(tmp_path):
    def claim():
        with claimed(tmp_path / "new/out"):
            pass

    with claimed(tmp_path / "new/out"), ThreadPoolExecutor() as pool:
        claim()
        assert isinstance(pool.submit(claim).exception(), InputError)
    assert not list(tmp_path.iterdir())


def test_a_journal_can_begin_where_folders_cannot_be_synced(tmp_path):
    sitting = Sitting(tmp_path / "name/reading", "Ana")
    sitting.append([Event(action=SET, value="include", event="1")])
    assert sitting.file.read_text().count("include") == 1
