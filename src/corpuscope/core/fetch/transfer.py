"""Download over HTTP, going on from wherever an earlier try stopped."""

import time
from http import HTTPStatus
from pathlib import Path

import requests
from urllib3.exceptions import ProtocolError

from corpuscope.core.fetch.faults import DownloadError, UnreachableError
from corpuscope.core.fetch.progress import Progress
from corpuscope.core.fetch.retry import patient_session
from corpuscope.core.fetch.sources import Source

ATTEMPTS = 3  # in a row that get no further
CONNECT_SECONDS = 3
SILENCE_SECONDS = 14  # twice this is within the 30 seconds in which a dead network must fail
CUT_SHORT = "the download was cut short"


def transfer(source: Source, partial: Path, silence: float = SILENCE_SECONDS) -> None:
    """Complete `partial`. After a failure it holds what has arrived, unless that is known to be wrong."""
    progress, furthest, failures = Progress(source.name), _size(partial), 0
    with patient_session() as session:
        while True:
            if not _append_rest(session, source.url, partial, progress, silence):
                problem = CUT_SHORT
            elif source.matches(partial):
                _version_file(partial).unlink(missing_ok=True)
                return
            else:
                problem = "its checksum is not the pinned one"
                forget(partial)
            failures = 1 if _size(partial) > furthest else failures + 1
            furthest = max(furthest, _size(partial))
            if failures == ATTEMPTS:
                raise DownloadError(problem)
            time.sleep(failures / 2)


def forget(partial: Path) -> None:
    partial.unlink(missing_ok=True)
    _version_file(partial).unlink(missing_ok=True)


def _append_rest(session: requests.Session, url: str, partial: Path, progress: Progress, silence: float) -> bool:
    """Ask once for what `partial` lacks, and say whether all of it came."""
    try:
        response = session.get(url, headers=_rest_headers(partial), stream=True, timeout=(CONNECT_SECONDS, silence))
    except requests.exceptions.SSLError:
        raise DownloadError("no secure connection could be made (behind a proxy, set REQUESTS_CA_BUNDLE)") from None
    except requests.ConnectionError as error:
        if isinstance(getattr(error.args[0], "reason", None), ProtocolError):  # the server hung up
            return False
        raise UnreachableError("the server cannot be reached") from None
    except requests.RequestException as error:
        raise DownloadError(str(error).rstrip(".")) from None
    with response:
        is_rest = response.status_code == HTTPStatus.PARTIAL_CONTENT
        if response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE or (
            is_rest and not _continues(response, partial)
        ):
            forget(partial)
            return False
        if not response.ok:
            raise DownloadError(f"the server answered {response.status_code}")
        if not is_rest:
            forget(partial)
            _version_file(partial).write_text(_version(response), encoding="latin-1")
        return _save(response, partial, progress)


def _save(response: requests.Response, partial: Path, progress: Progress) -> bool:
    length = "" if "Content-Encoding" in response.headers else response.headers.get("Content-Length", "")
    total = _size(partial) + int(length) if length.isdecimal() else None
    with partial.open("ab") as stream:
        try:
            for chunk in response.iter_content(1 << 16):
                stream.write(chunk)
                progress.show(stream.tell(), total)
        except requests.RequestException:
            return False
    return True


def _rest_headers(partial: Path) -> dict[str, str]:
    if not _size(partial):
        return {}
    headers = {"Range": f"bytes={_size(partial)}-", "Accept-Encoding": "identity"}
    version = _saved_version(partial)
    return headers | ({"If-Range": version} if version else {})  # a changed file then comes whole


def _continues(response: requests.Response, partial: Path) -> bool:
    return (
        response.headers.get("Content-Range", "").startswith(f"bytes {_size(partial)}-")
        and response.headers.get("Content-Encoding", "identity") == "identity"
        and _version(response) in ("", _saved_version(partial))
    )


def _version(response: requests.Response) -> str:
    tag = response.headers.get("ETag", "")
    return tag if tag.startswith('"') else response.headers.get("Last-Modified", "")  # If-Range takes no weak tag


def _saved_version(partial: Path) -> str:
    file = _version_file(partial)
    return file.read_text(encoding="latin-1") if file.exists() else ""


def _version_file(partial: Path) -> Path:
    return partial.with_name(f"{partial.name}.version")


def _size(partial: Path) -> int:
    return partial.stat().st_size if partial.exists() else 0
