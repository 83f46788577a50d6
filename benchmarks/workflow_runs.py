"""Run the real workflow and measure it."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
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


def run_workflow(folder: Path, settings: dict[str, Any], *, jobs: int = 2, cores: int | None = None) -> Cost:
    folder.mkdir(exist_ok=True)
    usual = {"datasets": [], "collections": [], "encoder": "minilm", "mirror": str(SHARED / "mirror")}
    (folder / "config.yaml").write_text(json.dumps(usual | settings))
    command = [sys.executable, "-m", "snakemake", "--snakefile", ROOT / "Snakefile", "--configfile", "config.yaml"]
    return measured([*command, "--cores", str(jobs)], folder, cores)


def used_and_asked(folder: Path) -> pd.DataFrame:
    """For each rule's largest job in the last run: what it used, and what it would ask Slurm for."""
    rows = []
    for rule, job in re.findall(r"rule (\w+):\n((?:    .*\n)+)", (folder / "benchmark.log").read_text()):
        if rule not in ("all", "recipe"):
            log = (folder / re.search(r"log: (.*)", job)[1]).read_text()
            used = re.search(r"Used (\S+) CPU s and (\d+) MB", log).groups()
            asked = (re.search(rf"{name}=(\d+)", job)[1] for name in ("runtime", "mem_mb"))
            rows.append((rule, *map(float, (*used, *asked))))
    return pd.DataFrame(rows, columns=["rule", "CPU s", "MB", "minutes asked", "MB asked"]).groupby("rule").max()
