"""How the command line starts, follows and stops Snakemake. A workflow of one rule keeps this quick."""

import json
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from support import CORPUSCOPE

from corpuscope.cli.runner import run_snakemake
from corpuscope.cli.transcript import follow
from snakemake_logger_plugin_corpuscope import MARK


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def soon(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGTERM, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_killing_a_background_run_ends_snakemake_and_its_jobs(tmp_path, write, stop, status):
    write("Snakefile", 'rule long:\n    shell: "sleep 300 & touch started; wait"')
    in_background = ["sh", "-c", 'trap "" INT; exec "$@"', "sh", *CORPUSCOPE]
    with subprocess.Popen([*in_background, "run", "--snakefile", "Snakefile"], cwd=tmp_path) as command:
        assert soon((tmp_path / "started").exists)
        family = psutil.Process(command.pid).children(recursive=True)
        assert len(family) >= 3
        command.send_signal(stop)
        assert soon(lambda: not any(map(is_alive, family)))
    assert command.returncode == status


def test_a_run_from_a_thread_beside_another_workflows_profiles(tmp_path, write, monkeypatch):
    write("Snakefile", 'rule short:\n    shell: "echo {workflow.scheduling_settings.scheduler} > scheduler"')
    for folder in ("default", "profiles/default"):
        write(f"{folder}/config.yaml", "scheduler: ilp\ndry-run: true")
    monkeypatch.chdir(tmp_path)
    with ThreadPoolExecutor() as pool:
        pool.submit(run_snakemake, ["--snakefile", "Snakefile", "--cores", "1"]).result()
    assert (tmp_path / "scheduler").read_text() == "greedy\n"


@pytest.mark.parametrize(
    ("log", "again"),
    [
        ("repairable: Any words.\nerror: Any words. And a remedy.", True),
        ("error: 'Run the same command again to' is no label.", False),
        ("repairable: Any words.\nerror: Any words.\nerror: No such column.", False),
        ("Killed", False),
    ],
)
def test_only_the_kind_of_a_fault_decides_on_a_second_try(write, log, again):
    event = {"kind": "job_failed", "logs": [str(write("job.log", log))]}
    assert follow([MARK + json.dumps(event)]).is_repairable == again
