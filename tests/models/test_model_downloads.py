"""Installing encoders: TF Hub archives, and Hugging Face files from a stand-in for the Hub."""

import errno
import hashlib
import io
import os
import random
import socket
import subprocess
import sys
import tarfile

import pytest
from huggingface_hub import constants, hf_hub_url
from real_models import installed_or_skip

from corpuscope import InputError
from corpuscope.core.fetch import progress
from corpuscope.core.fetch.sources import hugging_face
from corpuscope.models.encoders import archive, catalogue
from corpuscope.models.encoders.catalogue import Encoder, resolve
from corpuscope.models.encoders.models import install, is_installed, model_folder

CONTENT = random.Random(0).randbytes(300_000)
COMMIT = "a" * 40
PATH = f"/lab/tiny/resolve/{COMMIT}/onnx/model.onnx"
pytestmark = pytest.mark.usefixtures("waits")


def packed(name="./saved_model.pb", kind=tarfile.REGTYPE):
    stream, member = io.BytesIO(), tarfile.TarInfo(name)
    member.type, member.size = kind, len(CONTENT) * (kind == tarfile.REGTYPE)
    with tarfile.open(fileobj=stream, mode="w:gz") as members:
        members.addfile(member, io.BytesIO(CONTENT))
    return stream.getvalue()


@pytest.fixture
def handle(server):
    server.files["/tiny/4"] = packed()
    return resolve(f"{server.url}/tiny/4")


def test_an_archive_resumes_in_the_next_run_and_needs_no_tar_filter(server, handle, tmp_path, monkeypatch):
    for method in ("extract", "extractall"):  # they take no filter before Python 3.11.4
        monkeypatch.delattr(tarfile.TarFile, method)
    server.faults = ["cut"] * 3
    with pytest.raises(InputError, match="cut short"):
        install(handle, tmp_path)
    server.ranges = True
    install(handle, tmp_path)
    assert int(server.headers[-1]["Range"][6:-1]) > len(CONTENT) / 3
    assert (model_folder(handle, tmp_path) / "saved_model.pb").read_bytes() == CONTENT
    assert not list(tmp_path.glob("models/*.download"))


def test_a_failed_unpacking_keeps_the_download(server, handle, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(archive.shutil, "copyfileobj", full)
        install(handle, tmp_path)
    assert not is_installed(handle, tmp_path)
    install(handle, tmp_path)
    assert (is_installed(handle, tmp_path), len(server.requests)) == (True, 1)


BAD_ARCHIVES = {
    "page": (b"<html>Please sign in</html>", "not a whole"),
    "short": (packed()[:-4], "not a whole"),
    "altered": (packed()[:200_000] + bytes(8) + packed()[200_008:], "not a whole"),
    "other": (packed("notes.txt"), "no TensorFlow"),
    "outside": (packed("../outside"), "not a plain file"),
    "link": (packed(kind=tarfile.SYMTYPE), "not a plain file"),
}


@pytest.mark.parametrize(("content", "message"), BAD_ARCHIVES.values(), ids=BAD_ARCHIVES)
def test_a_bad_archive_is_dropped_unless_it_is_the_users(server, handle, tmp_path, write, content, message):
    server.files["/tiny/4"] = content
    with pytest.raises(InputError, match=message):
        install(handle, tmp_path)
    assert {file.suffix for file in tmp_path.rglob("*") if file.is_file()} <= {".lock"}
    mirrored = write(f"mirror/{handle.archive.mirror_path}", content)
    with pytest.raises(InputError, match=f"{mirrored} .*{message}"):
        install(handle, tmp_path, tmp_path / "mirror")
    mirrored.write_bytes(packed())
    install(handle, tmp_path, tmp_path / "mirror")
    assert (is_installed(handle, tmp_path), mirrored.exists(), len(server.requests)) == (True, True, 1)


def tiny():
    source = hugging_face("lab/tiny", COMMIT, "onnx/model.onnx", hashlib.sha256(CONTENT).hexdigest())
    return Encoder("tiny", "onnx", COMMIT, {"onnx/model.onnx": source})


@pytest.fixture
def hub(server, tmp_path, monkeypatch):
    server.files[PATH], server.extra_headers = CONTENT, {"X-Repo-Commit": COMMIT}
    monkeypatch.setenv("HF_ENDPOINT", server.url)
    monkeypatch.setenv("HF_TOKEN", "hf_invented")
    monkeypatch.setattr(constants, "ENDPOINT", server.url)
    monkeypatch.setattr(
        constants, "HUGGINGFACE_CO_URL_TEMPLATE", server.url + "/{repo_id}/resolve/{revision}/{filename}"
    )
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hf"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    assert hf_hub_url("lab/tiny", "onnx/model.onnx", revision=COMMIT) == server.url + PATH  # never the real Hub
    return server


def test_the_token_the_home_and_the_offline_mode(hub, tmp_path):
    def run(cache, home, offline):
        script = f"import pathlib, test_model_downloads as t; t.install(t.tiny(), pathlib.Path({str(cache)!r}))"
        settings = {"HF_HOME": str(tmp_path / home), "HF_HUB_OFFLINE": offline, "PYTHONPATH": os.pathsep.join(sys.path)}
        return subprocess.run([sys.executable, "-c", script], env=os.environ | settings, capture_output=True, text=True)

    assert "HF_HUB_OFFLINE is set" in run(tmp_path / "first", "home", "1").stderr
    for cache, offline in (("first", "0"), ("second", "1")):
        assert run(tmp_path / cache, "home", offline).returncode == 0
        assert is_installed(tiny(), tmp_path / cache)
    assert [headers["Authorization"] for headers in hub.headers] == ["Bearer hf_invented"]
    assert (tmp_path / f"home/hub/models--lab--tiny/snapshots/{COMMIT}/onnx/model.onnx").read_bytes() == CONTENT


def test_a_busy_hub_and_a_cut_are_survived_with_lines_of_progress(hub, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_LINES", 0)
    hub.faults = [(429, {"Retry-After": "30"}), "cut"]
    install(tiny(), tmp_path)
    assert is_installed(tiny(), tmp_path)
    said = capsys.readouterr().err

    assert "progress: downloading model.onnx: 0.3 of 0.3 MB\n" in said
    assert "\r" not in said


def test_a_damaged_copy_in_the_hubs_cache_is_replaced(hub, tmp_path):
    install(tiny(), tmp_path / "first")
    next(tmp_path.glob("hf/*/blobs/*")).write_bytes(b"damaged")
    install(tiny(), tmp_path / "second")
    assert is_installed(tiny(), tmp_path / "first") and is_installed(tiny(), tmp_path / "second")


def test_a_filled_cache_a_mirror_and_a_plain_web_server_need_no_hub(hub, tmp_path, write):
    write(f"filled/models/{COMMIT[:16]}/onnx/model.onnx", CONTENT)
    install(tiny(), tmp_path / "filled")
    write(f"mirror/{hub.url.removeprefix('http://')}{PATH}", CONTENT)
    install(tiny(), tmp_path / "mirrored", tmp_path / "mirror")
    assert not hub.requests
    hub.extra_headers = {}
    install(tiny(), tmp_path / "plain")
    assert all(is_installed(tiny(), tmp_path / cache) for cache in ("filled", "mirrored", "plain"))


@pytest.mark.parametrize(
    ("fault", "message"),
    [("wrong", "checksum"), ("cut", "cut short"), ((401, {}), "401 .check HF_TOKEN"), ((404, {}), "answered 404")],
)
def test_a_fault_of_a_reachable_hub_fails_a_test_on_a_real_model(hub, tmp_path, monkeypatch, fault, message):
    monkeypatch.setitem(catalogue.BUILT_IN, "tiny", tiny)
    hub.faults = [fault] * 20
    with pytest.raises(
        (InputError, pytest.skip.Exception), match=f"{message}.*MIRROR/127.0.0.1:[0-9]+{PATH}"
    ) as caught:
        installed_or_skip("tiny", tmp_path / "cache")
    assert isinstance(caught.value, InputError)
    assert not list(tmp_path.glob("cache/models/*/onnx/*"))


def test_an_unreachable_hub_skips_it_and_quickly(hub, tmp_path, monkeypatch, waits):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(pytest.skip.Exception, match="cannot be reached"):
            installed_or_skip("minilm", tmp_path)
    assert sum(waits) < 5


def test_built_in_encoders_keep_the_names_of_their_cached_vectors():
    names = {name: resolve(name).identity[:16] for name in ("guse", "minilm", "multilingual")}
    assert names == {"guse": "e9b4414dc0339878", "minilm": "751bff37182d3f12", "multilingual": "e8f8c211226b894f"}
