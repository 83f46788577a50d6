"""Start the process that local jobs are forked from. workflow/scripts/warm.py says why."""

import atexit
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from corpuscope.core.locations import PACKAGE, WORKFLOW

VARIABLE = "CORPUSCOPE_WARM"


def start() -> bool:
    """Only on Linux, since macOS's numerical libraries do not survive a fork. Set the variable to "" to go without."""
    if sys.platform != "linux" or VARIABLE in os.environ:
        return bool(os.environ.get(VARIABLE))
    # With a full disk, or a temporary folder too deep for a socket, each job starts by itself.
    with suppress(OSError), socket.socket(socket.AF_UNIX) as listener:
        folder = tempfile.mkdtemp(prefix="corpuscope-")  # only its owner can enter it
        atexit.register(shutil.rmtree, folder, ignore_errors=True)  # for when the server was stopped with the jobs
        address = str(Path(folder, "jobs"))
        listener.bind(address)
        listener.listen(socket.SOMAXCONN)
        command = [sys.executable, str(WORKFLOW / "workflow/scripts/warm.py"), str(PACKAGE), str(listener.fileno())]
        server = subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[listener.fileno()])
        atexit.register(server.communicate)
        os.environ[VARIABLE] = address
    return VARIABLE in os.environ
