"""After any fault there is a clear message, and the next command ends with a clean run's numbers."""

import os
import random
import resource
import shutil
import signal
import subprocess
import time

import pytest
from support import CORPUSCOPE, as_csv, corpuscope, error_line, example_rows, job_times, results_of, write_config

SETTINGS = {
    "datasets": ["a"],
    "studies": ["size", "split"],
    "cache": "cache",
    "catalogue": {"datasets": {"a": {"files": "a.csv"}}},
}


def set_up(folder):
    (folder / "a.csv").write_text(as_csv(example_rows()[:200]))
    (folder / "a.csv").chmod(0o600)
    write_config(folder, **SETTINGS)
    return folder


def start(folder):
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "start_new_session": True}
    return subprocess.Popen([*CORPUSCOPE, "run", "--cores", "2"], cwd=folder, **options)


def wait_for_a_job(process, folder):
    before = job_times(folder / "results")
    while process.poll() is None and job_times(folder / "results") == before:
        time.sleep(0.02)


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    folder = set_up(tmp_path_factory.mktemp("clean"))
    corpuscope("run", cwd=folder, env={name: value for name, value in os.environ.items() if name != "CORPUSCOPE_WARM"})
    return folder


def assert_recovers(folder, clean):
    result = corpuscope("run", cwd=folder)
    assert results_of(folder / "results") == results_of(clean / "results")
    return result


def test_what_is_made_from_a_private_input_is_private(clean):
    made = [clean / "cache", clean / "results", clean / "results/report.html", *clean.glob("results/a/*")]
    assert [path for path in made if path.stat().st_mode & 0o077] == []


def test_killed_at_20_random_moments(tmp_path, clean):
    draw, kills, folder = random.Random(0), 0, set_up(tmp_path)
    while kills < 20:
        process = start(folder)
        wait_for_a_job(process, folder)
        try:
            process.wait(draw.expovariate(1 / (0.6 + 0.1 * kills)))  # later kills reach the longer jobs
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            kills += 1
        else:
            assert process.returncode == 0
            assert results_of(folder / "results") == results_of(clean / "results")
            shutil.rmtree(folder / "results")
    assert_recovers(folder, clean)


def test_a_second_run_in_one_folder_is_turned_away(tmp_path, clean):
    first = start(set_up(tmp_path))
    wait_for_a_job(first, tmp_path)
    os.killpg(first.pid, signal.SIGSTOP)  # so that it cannot finish meanwhile
    try:
        for command in (["run"], ["audit", "a.csv", "--encoder", "lexical"]):
            assert "another run is using this folder" in error_line(corpuscope(*command, cwd=tmp_path, succeed=False))
    finally:
        os.killpg(first.pid, signal.SIGCONT)
    assert first.wait() == 0
    assert results_of(tmp_path / "results") == results_of(clean / "results")


def test_a_full_disk(tmp_path, clean, own_job_server):
    """A small file system where we may mount one, and otherwise a limit on the size of files."""
    out = set_up(tmp_path) / "results"
    out.mkdir()
    mounted = not subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=600k", "tmpfs", out], capture_output=True
    ).returncode
    limit = None if mounted else lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000))
    try:
        assert "The disk is full" in error_line(corpuscope("run", cwd=tmp_path, succeed=False, preexec_fn=limit))
        if mounted:
            subprocess.run(["mount", "-o", "remount,size=100m", out], check=True)
        assert_recovers(tmp_path, clean)
    finally:
        if mounted:
            subprocess.run(["umount", out], check=True)


def test_damaged_cache_and_work_files_are_rebuilt(tmp_path, clean):
    folder = shutil.copytree(clean, tmp_path / "copy")
    for file in [*folder.glob("cache/vectors/*/*.parquet"), folder / "results/_work/a/vectors/lexical.parquet"]:
        times = file.stat()
        file.write_bytes(file.read_bytes()[:5000])
        os.utime(file, ns=(times.st_atime_ns, times.st_mtime_ns))
    shutil.rmtree(folder / "results/_work/a/fits")
    (folder / "results/_work/a/tables/overall.parquet").unlink()
    (folder / "results/a/classes.csv").unlink()
    messages = assert_recovers(folder, clean).stderr
    assert "lexical.parquet is damaged" in messages
    assert "was damaged; embedding its texts again" in messages


@pytest.mark.parametrize(("fault", "message"), [("cut", "cut short"), ("wrong", "checksum")])
def test_a_bad_download_stops_the_run_with_one_line(tmp_path, server, fault, message, own_job_server):
    write_config(set_up(tmp_path), **SETTINGS | {"encoder": "minilm"})
    path = "/Xenova/all-MiniLM-L6-v2/resolve/751bff37182d3f1213fa05d7196b954e230abad9/onnx/model.onnx"
    server.files[path], server.faults = b"not the model", [fault] * 3
    result = corpuscope("run", cwd=tmp_path, succeed=False, env=os.environ | {"HF_ENDPOINT": server.url})
    assert all(part in error_line(result) for part in (server.url + path, message, "mirror"))
    assert not list(tmp_path.glob("cache/models/*/onnx/*"))
