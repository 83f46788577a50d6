"""Nothing reaches a library's maker, or another user of the machine."""

import os
import stat
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import url2pathname

import pytest
from support import ROOT

from corpuscope.cli import browser
from corpuscope.core.storage.files import write_bytes
from corpuscope.core.storage.privacy import close_cache, withheld
from corpuscope.models.encoders.catalogue import resolve
from corpuscope.models.encoders.embed import embed

# The process ends as it is about to load the library, which therefore can send nothing.
WATCH = """
import os, sys
def watch(event, details):
    if event == "import" and details[0] == sys.argv[1]:
        print(os.environ.get(sys.argv[2]), flush=True)
        os._exit(0)
sys.addaudithook(watch)
"""
AS_A_JOB = f"""
sys.path.insert(0, {str(ROOT / "workflow/scripts")!r})
import run_job
run_job.prepare({str(ROOT / "src/corpuscope")!r})
"""


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("start", ["", AS_A_JOB], ids=["command", "job"])
@pytest.mark.parametrize(
    ("module", "library", "variable"),
    [
        ("models.encoders.backends.onnx", "onnxruntime", "ORT_DISABLE_TELEMETRY"),
        ("core.fetch.hugging_face", "huggingface_hub", "HF_HUB_DISABLE_TELEMETRY"),
    ],
)
def test_telemetry_is_off_before_the_library_loads(start, module, library, variable):
    environment = {name: value for name, value in os.environ.items() if name not in ("CI", variable)}
    command = [sys.executable, "-c", f"{WATCH}{start}import corpuscope.{module}", library, variable]
    assert subprocess.check_output(command, env=environment, text=True) == "1\n"


@pytest.mark.parametrize(
    ("folder", "file", "expected"),
    [
        (0o755, 0o644, 0),
        (0o755, 0o640, 0o007),
        (0o755, 0o600, 0o077),
        (0o755, 0o604, 0o077),
        (0o750, 0o644, 0o007),
        (0o700, 0o644, 0o077),
        (0o711, 0o644, 0),
    ],
)
def test_output_withholds_what_the_most_private_input_does(tmp_path, write, folder, file, expected):
    public, private = write("public.csv", ""), write("data/a.csv", "")
    public.chmod(0o644)
    private.chmod(file)
    private.parent.chmod(folder)
    assert withheld([public, private], tmp_path / "new/out") == expected
    assert withheld([private.parent], tmp_path / "new/out") == expected
    write_bytes(tmp_path / "out.csv", b"text", umask=expected)
    assert not mode(tmp_path / "out.csv") & expected


def test_another_groups_input_is_not_opened_to_ours(tmp_path, write, monkeypatch):
    (file := write("a.csv", "")).chmod(0o640)
    monkeypatch.setattr("corpuscope.core.storage.privacy._group_of_new_file", lambda _: file.stat().st_gid + 1)
    assert withheld([file], tmp_path / "out") == 0o077


def test_the_cache_is_closed_but_not_a_folder_that_holds_other_things(tmp_path, write):
    embed(["A secret."], resolve("lexical"), tmp_path / "new")
    assert mode(tmp_path / "new") == 0o700
    older, mixed = write("older/vectors/a", "").parents[1], write("mixed/notes.txt", "").parent
    for cache in (older, mixed):
        cache.chmod(0o755)
        close_cache(cache)
    assert [mode(older), mode(mixed), mode(mixed / "vectors")] == [0o700, 0o755, 0o700]


@pytest.fixture
def terminal(tmp_path, write, monkeypatch):
    """An SSH session, in which each browser only notes how it was called."""
    for name in ("lynx", "www-browser", "firefox"):
        write(f"bin/{name}", f'#!/bin/sh\necho "{name} $*" >> {tmp_path}/calls\n').chmod(0o755)
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
        monkeypatch.delenv(name, raising=False)
    for name, value in {"PATH": str(tmp_path / "bin"), "TERM": "xterm", "SSH_CONNECTION": "yes"}.items():
        monkeypatch.setenv(name, value)
    return tmp_path / "calls"


def test_the_browser_gets_a_private_file_and_not_the_key(tmp_path, terminal, monkeypatch):
    monkeypatch.setenv("BROWSER", "lynx:firefox")
    with browser.shown_in_browser("http://127.0.0.1:1/the-key/", tmp_path):
        deadline = time.monotonic() + 30
        while not (terminal.exists() and terminal.read_text()) and time.monotonic() < deadline:
            time.sleep(0.02)
        name, given = terminal.read_text().split()
        file = Path(url2pathname(given.removeprefix("file://")))
        assert (name, mode(file)) == ("firefox", 0o600)
        assert "the-key" not in given
        assert "url=http://127.0.0.1:1/the-key/" in file.read_text()
    assert not file.exists()


@pytest.mark.parametrize("settings", [{}, {"BROWSER": "/usr/bin/lynx %s"}, {"DISPLAY": "localhost:10"}])
def test_no_text_browser_is_opened(tmp_path, terminal, monkeypatch, settings):
    (tmp_path / "bin/firefox").unlink()
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    started, start = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *words, **options: started.append(start(*words, **options)))
    with browser.shown_in_browser("http://127.0.0.1:1/the-key/", tmp_path):
        for process in started:
            process.wait()
    assert len(started) == ("DISPLAY" in settings)
    assert not terminal.exists()
