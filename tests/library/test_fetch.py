import hashlib
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from corpuscope import InputError
from corpuscope.fetch import download
from corpuscope.fetch.download import obtain
from corpuscope.fetch.sources import Source, git_blob_id, statint

CONTENT = bytes(range(256)) * 1000


@pytest.fixture
def source(server, monkeypatch):
    monkeypatch.setattr(download.time, "sleep", lambda seconds: None)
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


def test_with_no_server_the_message_names_the_url_and_the_ways_out(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}/data"
        with pytest.raises(InputError, match=f"{url}.*mirror.*encoder.*example"):
            obtain(Source(url), tmp_path / "data")


def test_the_papers_term_is_verified_by_its_git_blob_id(write):
    assert git_blob_id(b"hello\n") == "ce013625030ba8dba906f756967f9e9ca394464a"  # git hash-object
    source = statint("common business purpose")
    assert source.url.endswith("/common_business_purpose.zip")
    assert not source.matches(write("other.zip", b"hello\n"))
