"""Run the real workflow and measure it."""

import json
import os
import re
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread
from typing import Any, NamedTuple

import pandas as pd
import psutil
from common import ROOT, SHARED


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: float  # of the largest single process


def measured(command: list[Any], folder: Path, cores: int | None = None) -> Cost:
    """`cores` confines the command, Snakemake included, to that many of the machine's."""
    confine = cores and (lambda: os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores]))
    with (folder / "benchmark.log").open("w") as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log, preexec_fn=confine)
        _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        sys.exit((folder / "benchmark.log").read_text()[-2000:])
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


@contextmanager
def own_memory() -> Iterator[dict[str, float]]:
    """The most megabytes that each job holds of its own, by its log. The mapped vectors are shared, and left out."""
    peaks: dict[str, float] = defaultdict(float)
    done = Event()

    def watch() -> None:
        while not done.wait(0.1):
            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.Error, OSError):
                    memory, log = process.memory_info(), str(Path(f"/proc/{process.pid}/fd/1").readlink())
                    peaks[log] = max(peaks[log], (memory.rss - memory.shared) / 2**20)

    watcher = Thread(target=watch)
    watcher.start()
    try:
        yield peaks
    finally:
        done.set()
        watcher.join()


def run_workflow(
    folder: Path, settings: dict[str, Any], *arguments: str, jobs: int = 2, cores: int | None = None
) -> Cost:
    folder.mkdir(exist_ok=True)
    usual = {"datasets": [], "collections": [], "encoder": "minilm", "mirror": str(SHARED / "mirror")}
    (folder / "config.yaml").write_text(json.dumps(usual | settings))
    command = [sys.executable, "-m", "snakemake", "--snakefile", ROOT / "Snakefile", "--configfile", "config.yaml"]
    return measured([*command, "--cores", str(jobs), *arguments], folder, cores)


def used_and_asked(folder: Path, own: dict[str, float]) -> pd.DataFrame:
    """For each rule's largest job in the last run: what it used, and what it would ask Slurm for."""
    rows = []
    for rule, job in re.findall(r"rule (\w+):\n((?:    .*\n)+)", (folder / "benchmark.log").read_text()):
        if rule not in ("all", "recipe"):
            log = folder / re.search(r"log: (.*)", job)[1]
            used = re.search(r"Used (\S+) CPU s and (\d+) MB", log.read_text()).groups()
            asked = (re.search(rf"{name}=(\d+)", job)[1] for name in ("runtime", "mem_mb"))
            name = f"fit {log.parts[-3]}" if rule == "fit" else rule
            rows.append((name, *map(float, (*used, round(own[str(log.resolve())]), *asked))))
    columns = ["rule", "CPU s", "MB", "own MB", "minutes asked", "MB asked"]
    return pd.DataFrame(rows, columns=columns).groupby("rule").max()
