"""Download over HTTP, going on from wherever an earlier try stopped."""

import time
from http import HTTPStatus
from pathlib import Path

import httpx2

from corpuscope.core.fetch.faults import DownloadError, UnreachableError
from corpuscope.core.fetch.progress import DownloadProgress, show_wait
from corpuscope.core.fetch.sources import Source

ATTEMPTS = 3  # in a row that get no further
CONNECT_SECONDS, SILENCE_SECONDS = 3, 14
BUSY = (408, 429, 500, 502, 503, 504)
PAUSES, LONGEST_PAUSE = (1, 2, 4, 8, 16, 32, 64), 600  # seconds, for a busy server
CUT_SHORT = "the download was cut short"


def transfer(source: Source, partial: Path, silence: float = SILENCE_SECONDS) -> None:
    """Complete `partial`. After a failure it holds what has arrived, unless that is known to be wrong."""
    progress, furthest, failures = DownloadProgress(source.name), _size(partial), 0
    timeout = httpx2.Timeout(silence, connect=CONNECT_SECONDS)
    with httpx2.Client(timeout=timeout, follow_redirects=True, headers={"Accept-Encoding": "identity"}) as client:
        while True:
            try:
                _append_rest(client, source.url, partial, progress)
                if source.matches(partial):
                    _version_file(partial).unlink(missing_ok=True)
                    return
                problem = DownloadError("its checksum is not the pinned one")
                forget(partial)
            except httpx2.RequestError as error:
                problem = explained(error)
            failures = 1 if _size(partial) > furthest else failures + 1
            furthest = max(furthest, _size(partial))
            if failures == ATTEMPTS:
                raise problem
            time.sleep(failures / 2)


def explained(error: httpx2.RequestError) -> DownloadError:
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return DownloadError("no secure connection could be made (behind a proxy, set SSL_CERT_FILE)")
    if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
        return UnreachableError("the server cannot be reached")
    return DownloadError(CUT_SHORT)


def forget(partial: Path) -> None:
    partial.unlink(missing_ok=True)
    _version_file(partial).unlink(missing_ok=True)


def _append_rest(client: httpx2.Client, url: str, partial: Path, progress: DownloadProgress) -> None:
    """Ask for what `partial` lacks, with pauses while the server is busy."""
    for pause in (*PAUSES, 0):
        with client.stream("GET", url, headers=_rest_headers(partial)) as response:
            if response.status_code not in BUSY or not pause:
                _save(response, partial, progress)
                return
        asked = response.headers.get("Retry-After", "")
        if (seconds := int(asked) if asked.isdecimal() else pause) > LONGEST_PAUSE:
            raise DownloadError(f"the server asks for a pause of {seconds / 60:.0f} minutes")
        show_wait(seconds)
        time.sleep(seconds)


def _save(response: httpx2.Response, partial: Path, progress: DownloadProgress) -> None:
    is_rest = response.status_code == HTTPStatus.PARTIAL_CONTENT
    if response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE or (
        is_rest and not _continues(response, partial)
    ):
        forget(partial)
        raise httpx2.RemoteProtocolError("the rest does not fit the start")
    if not response.is_success:
        raise DownloadError(f"the server answered {response.status_code}")
    if not is_rest:
        forget(partial)
        _version_file(partial).write_text(_version(response), encoding="utf-8")
    length = response.headers.get("Content-Length", "")
    total = _size(partial) + int(length) if length.isdecimal() else None
    with partial.open("ab") as stream:
        for chunk in response.iter_bytes():
            stream.write(chunk)
            progress.show(stream.tell(), total)


def _rest_headers(partial: Path) -> dict[str, str]:
    if not _size(partial):
        return {}
    version = _saved_version(partial)  # with it, a changed file comes whole
    return {"Range": f"bytes={_size(partial)}-"} | ({"If-Range": version} if version else {})


def _continues(response: httpx2.Response, partial: Path) -> bool:
    return (
        response.headers.get("Content-Range", "").startswith(f"bytes {_size(partial)}-")
        and response.headers.get("Content-Encoding", "identity") == "identity"
        and _version(response) in ("", _saved_version(partial))
    )


def _version(response: httpx2.Response) -> str:
    tag = response.headers.get("ETag", "")
    return tag if tag.startswith('"') else response.headers.get("Last-Modified", "")  # If-Range takes no weak tag


def _saved_version(partial: Path) -> str:
    file = _version_file(partial)
    return file.read_text(encoding="utf-8") if file.exists() else ""


def _version_file(partial: Path) -> Path:
    return partial.with_name(f"{partial.name}.version")


def _size(partial: Path) -> int:
    return partial.stat().st_size if partial.exists() else 0
