"""The one kind of lock: a file that names its holder, who touches it every second.

It needs no `flock`, which network file systems refuse or keep to one machine. A killed holder's file is taken
over at once on the same machine, and elsewhere when it has lain untouched for `LEASE_SECONDS`.
"""

import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from filelock import OwnerRecord, SoftFileLease, Timeout

LEASE_SECONDS = 30.0  # filelock needs every release of corpuscope to agree on this
RENEWALS = 30  # in one lease


class BusyError(Exception):
    """A living process holds the lock. The message names it."""


@contextmanager
def locked(file: Path, *, wait: bool) -> Iterator[None]:
    lease = SoftFileLease(file, lease_duration=LEASE_SECONDS, heartbeat_interval=LEASE_SECONDS / RENEWALS)
    _acquire(lease, wait)
    try:
        yield
    finally:
        lease.release()


def _acquire(lease: SoftFileLease, wait: bool) -> None:
    touches: list[int] = []
    while True:
        with suppress(Timeout):
            lease.acquire(timeout=0.1, poll_interval=0.01)
            return
        if (owner := lease.owner) is None:
            continue
        status = _status(owner)
        if status == psutil.STATUS_ZOMBIE:  # killed, but it counts as a process until its parent asks after it
            lease.break_lock()
        elif not wait:
            with suppress(FileNotFoundError):
                touches.append(Path(lease.lock_file).stat().st_mtime_ns)
            if status == psutil.STATUS_STOPPED:  # as by Ctrl-Z: it touches nothing, but may go on
                raise BusyError(f"{_named(owner)}, which is suspended")
            if len(set(touches)) > 1:
                raise BusyError(_named(owner))
            if len(touches) == RENEWALS:
                print(f"warning: {_named(owner)} left a lock. Waiting up to {LEASE_SECONDS:.0f} s.", file=sys.stderr)


def _host(owner: OwnerRecord) -> str:
    return owner.hostname.partition("?")[0]  # filelock adds a container's id after a question mark


def _named(owner: OwnerRecord) -> str:
    return f"process {owner.pid} on {_host(owner)}"


def _status(owner: OwnerRecord) -> str | None:
    """Known only for a process of this machine."""
    with suppress(psutil.Error):
        if _host(owner) == socket.gethostname():
            return psutil.Process(owner.pid).status()
    return None
