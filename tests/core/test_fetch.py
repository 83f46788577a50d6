import hashlib
import re
import runpy
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import ROOT

from corpuscope import InputError
from corpuscope.core.fetch import progress
from corpuscope.core.fetch.download import obtain
from corpuscope.core.fetch.faults import UnreachableError
from corpuscope.core.fetch.sources import Source, git_blob_id, statint

CONTENT = bytes(range(256)) * 1000


@pytest.fixture
def source(server, waits):
    server.files["/a%20b/data"] = CONTENT
    return Source(f"{server.url}/a%20b/data", hashlib.sha256(CONTENT).hexdigest())


def test_a_download_is_retried_and_then_kept(server, source, tmp_path):
    server.faults = ["cut", "wrong"]
    for _ in range(2):
        assert obtain(source, tmp_path / "data").read_bytes() == CONTENT
    assert len(server.requests) == 3


@pytest.mark.parametrize(("fault", "message"), [("cut", "cut short"), ("wrong", "checksum")])
def test_a_failed_download_leaves_nothing_behind(server, source, tmp_path, fault, message):
    server.faults = [fault] * 3
    with pytest.raises(InputError, match=message):
        obtain(source, tmp_path / "data")
    assert not list(tmp_path.iterdir())
    assert obtain(source, tmp_path / "data").read_bytes() == CONTENT


def test_a_damaged_copy_is_replaced_also_by_many_at_once(source, write):
    target = write("data", CONTENT[:9])
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: obtain(source, target).read_bytes(), range(4))) == {CONTENT}


def test_the_mirror_comes_first_and_is_verified(server, source, write, tmp_path):
    mirrored = write(f"mirror/{server.url.removeprefix('http://')}/a b/data", CONTENT)
    assert obtain(source, tmp_path / "first", tmp_path / "mirror").read_bytes() == CONTENT
    mirrored.write_bytes(b"other")
    with pytest.raises(InputError, match="wrong checksum"):
        obtain(source, tmp_path / "second", tmp_path / "mirror")
    assert not server.requests


def test_with_no_server_the_message_names_the_url_and_the_ways_out(tmp_path, waits):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}/data"
        with pytest.raises(UnreachableError, match=f"{url}.*mirror.*encoder.*example"):
            obtain(Source(url), tmp_path / "data")
    assert sum(waits) < 5


def test_a_busy_server_gets_the_pause_that_it_asks_for_or_a_growing_one(server, source, tmp_path, waits, capsys):
    server.faults = [(429, {"Retry-After": "45"}), (429, {}), (503, {"Retry-After": "soon"}), (502, {})]
    assert obtain(source, tmp_path / "data").read_bytes() == CONTENT
    assert waits == [45, 2, 4, 8]
    assert "progress: downloading again in 45 s\n" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("fault", "message", "requests"),
    [
        ((429, {}), "answered 429", 8),
        ((429, {"Retry-After": "3600"}), "pause of 60 minutes", 1),
        ((404, {}), "answered 404", 1),
        ("hang up", "cut short", 3),
    ],
)
def test_filling_the_path_in_the_message_mends_a_failure(server, source, tmp_path, write, fault, message, requests):
    server.faults = [fault] * 9
    with pytest.raises(InputError, match=f"{message}.*Finished files are kept") as caught:
        obtain(source, tmp_path / "data", tmp_path / "mirror")
    assert not isinstance(caught.value, UnreachableError)
    write(re.search("save the file as (.*) in your mirror", str(caught.value))[1], CONTENT)
    assert obtain(source, tmp_path / "data", tmp_path / "mirror").read_bytes() == CONTENT
    assert len(server.requests) == requests


def test_a_download_that_keeps_advancing_is_never_given_up(server, source, tmp_path):
    server.files["/big"], server.ranges, server.faults = CONTENT * 32, True, ["cut"] * 6
    assert obtain(Source(f"{server.url}/big"), tmp_path / "data").read_bytes() == CONTENT * 32
    starts = [int(headers["Range"][6:-1]) for headers in server.headers[1:]]
    assert (len(set(starts)), starts) == (6, sorted(starts))
    assert [file.name for file in tmp_path.iterdir()] == ["data"]


@pytest.mark.parametrize("later", [CONTENT, CONTENT[::-1], b"short"], ids=["same", "changed", "shorter"])
def test_the_next_run_resumes_but_never_joins_two_versions(server, source, tmp_path, later):
    unpinned, unfinished = Source(source.url), tmp_path / "unfinished"
    server.faults = ["cut"] * 3
    with pytest.raises(InputError, match="cut short"):
        obtain(unpinned, tmp_path / "data", unfinished=unfinished)
    kept = unfinished.stat().st_size
    server.files["/a%20b/data"], server.ranges = later, True
    assert obtain(unpinned, tmp_path / "data", unfinished=unfinished).read_bytes() == later
    assert [headers["Range"] for headers in server.headers[3:]] == [f"bytes={kept}-"]


@pytest.mark.parametrize("left", [b"rubbish", CONTENT * 2], ids=["wrong", "too long"])
def test_a_spoilt_beginning_is_fetched_again(server, source, tmp_path, write, left):
    server.ranges = True
    assert obtain(source, tmp_path / "data", unfinished=write("unfinished", left)).read_bytes() == CONTENT


def test_progress_comes_as_a_line_a_second(monkeypatch, capsys):
    clock = iter([0, 0.5, 1.1, 1.1, 1.2])
    with monkeypatch.context() as patch:
        patch.setattr(progress.time, "monotonic", lambda: next(clock))
        lines = progress.DownloadProgress("model")
        for done in (1e6, 2e6, 3e6):
            lines.show(done, 9e6)
    assert capsys.readouterr().err == "progress: downloading model: 2.0 of 9.0 MB\n"


def test_naming_an_encoder_imports_no_heavy_library():
    script = (
        "import sys; from corpuscope.models.encoders.catalogue import resolve; resolve('minilm'); "
        "print({'huggingface_hub', 'requests', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_platforms_without_the_pinned_packages_are_refused():
    problem = runpy.run_path(ROOT / "envs" / "check_platform.py")["problem"]
    assert "this is 3.14" in problem((3, 14, 0), "Linux", "x86_64")
    assert "this is 3.10" in problem((3, 10, 9), "Linux", "x86_64")
    assert "Intel Mac" in problem((3, 12, 0), "Darwin", "x86_64")
    assert problem((3, 11, 0), "Linux", "x86_64") == problem((3, 13, 5), "Darwin", "arm64") == ""


def test_the_papers_term_is_verified_by_its_git_blob_id(write):
    assert git_blob_id(b"hello\n") == "ce013625030ba8dba906f756967f9e9ca394464a"  # git hash-object
    source = statint("common business purpose")
    assert source.url.endswith("/common_business_purpose.zip")
    assert not source.matches(write("other.zip", b"hello\n"))
