"""`python -m corpuscope.cli.tether FD ARGUMENT...` is Snakemake, tied to the command that started it.

It stops, with its jobs, once the pipe FD can be read: the command has asked for that, or has died.
A signal could not say so, since a killed command sends none and a background job ignores an interrupt.
"""

import gc
import os
import runpy
import signal
import sys
import threading
from contextlib import suppress

import psutil


def _stop_at_end_of(pipe: int) -> None:
    os.read(pipe, 1)
    jobs = psutil.Process().children(recursive=True)
    # An interrupt makes Snakemake cancel a cluster's jobs, but it would wait for local ones.
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGUSR1)
    for job in jobs:
        with suppress(psutil.Error):
            job.terminate()


if __name__ == "__main__":
    gc.disable()  # collecting takes a fifth of the time of Snakemake's imports; common.smk turns it on again
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command passes Ctrl-C on, and a second would cut `scancel` short
    signal.signal(signal.SIGUSR1, signal.default_int_handler)
    threading.Thread(target=_stop_at_end_of, args=(int(sys.argv.pop(1)),), daemon=True).start()
    sys.argv[0] = "snakemake"
    runpy.run_module("snakemake", run_name="__main__")
