"""The example, on a coarse grid, through a real private Slurm. Run as a script, this is the part inside the cluster."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import CORPUSCOPE, ROOT, corpuscope, error_line, job_times, results_of, write_config

ON_SLURM = [*CORPUSCOPE, "run", "--profile", "slurm", "--slurm-status-command", "squeue", "--slurm-no-account"]
ON_SLURM += ["--slurm-init-seconds-before-status-checks", "1", "--seconds-between-status-checks", "1"]
ON_SLURM += ["--default-resources", "slurm_partition=main", "--group-components", "fits=4", "replays=4"]


def finished_fits(out):
    return {str(file): file.stat().st_mtime_ns for file in out.glob("_work/*/fits/*/*/*.parquet")}


def be_refused():
    command = [word.replace("partition=main", "partition=nowhere") for word in ON_SLURM[len(CORPUSCOPE) :]]
    line = error_line(corpuscope(*command, "--retries", "0", cwd=".", succeed=False))
    assert "invalid partition specified: nowhere" in line
    assert "memory" not in line


def kill_halfway_and_resume():
    out = Path("results").resolve()
    first = subprocess.Popen(ON_SLURM, start_new_session=True)
    while len(finished_fits(out)) < 4 and first.poll() is None:
        time.sleep(0.05)
    os.killpg(first.pid, signal.SIGKILL)
    subprocess.run(["scancel", "--me"], check=True)
    while subprocess.check_output(["squeue", "--noheader"]):
        time.sleep(0.2)
    fits, logs = finished_fits(out), job_times(out)
    subprocess.run(ON_SLURM, check=True)
    repeated = [fit for fit, made in fits.items() if finished_fits(out)[fit] != made]
    repeated += [
        log.name
        for log, made in logs.items()
        if log.name.startswith(("read_corpus", "embed")) and job_times(out)[log] != made
    ]
    submitted = Path(os.environ["CLUSTER_STATE"], "jobs.log").read_text().count("JobState=COMPLETED")
    found = {"before": len(fits), "after": len(finished_fits(out)), "repeated": repeated, "submitted": submitted}
    Path("found.json").write_text(json.dumps(found))


@pytest.mark.skipif(os.geteuid() != 0 or not shutil.which("slurmctld"), reason="needs root and Slurm")
def test_slurm_gives_the_local_results_and_resumes(tmp_path, own_job_server):
    for where in ("local", "cluster"):
        (tmp_path / where).mkdir()
        write_config(
            tmp_path / where,
            datasets=["synthetic_rulings"],
            collections=["synthetic_trials"],
            studies=["size", "compare", "forecast"],
            single_split=True,
            compare=["words", "mine"],
            estimators={"mine": f"{ROOT / 'resources/estimators/tfidf.py'}:make"},
        )
    inside = [ROOT / "tests/cluster.sh", sys.executable, __file__]
    subprocess.run(
        inside,
        cwd=tmp_path / "cluster",
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT / "src"), str(ROOT / "tests")])},
        check=True,
        timeout=800,
    )
    found = json.loads((tmp_path / "cluster/found.json").read_text())
    assert 3 <= found["before"] < found["after"]
    assert found["submitted"] > 0
    assert found["repeated"] == []
    corpuscope("run", cwd=tmp_path / "local")
    assert results_of(tmp_path / "cluster/results") == results_of(tmp_path / "local/results")


if __name__ == "__main__":
    be_refused()
    kill_halfway_and_resume()
