"""One `warm.py` for many runs, since importing the jobs' libraries is a third of a small run's time.

A run's own server inherits its folder, environment and umask. Here each job takes them from its launcher instead.
"""

import os
import re
import socket
import struct
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


@contextmanager
def started():
    """Yields the value for CORPUSCOPE_WARM."""
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as listener:
        listener.bind(address := f"{folder}/jobs")
        listener.listen(socket.SOMAXCONN)
        command = [sys.executable, __file__, str(listener.fileno())]
        with subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[listener.fileno()]):
            yield address


def become(launcher):
    os.chdir(launcher / "cwd")
    os.umask(int(re.search(r"Umask:\s*(\d+)", (launcher / "status").read_text())[1], 8))
    variables = (launcher / "environ").read_bytes().split(b"\0")[:-1]
    os.environ.clear()
    os.environb.update(variable.split(b"=", 1) for variable in variables)


def launcher_of(connection):
    process, _, _ = struct.unpack("3i", connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))
    return Path("/proc", str(process))


def serve(listener):
    sys.path[0] = str(ROOT / "workflow/scripts")
    import warm

    def start_job(connection, listener, start=warm.start_job):
        with suppress(OSError):  # the launcher was killed
            become(launcher_of(connection))
            os.environ |= own
            start(connection, listener)

    warm.prepare(str(ROOT / "src/corpuscope"))
    own = {name: value for name, value in os.environ.items() if name.endswith(("_THREADS", "_TELEMETRY"))}
    warm.start_job = start_job
    warm.serve(listener)


if __name__ == "__main__":
    serve(socket.socket(fileno=int(sys.argv[1])))
