"""Files of Hugging Face models, through its own client, which knows the user's token, cache and offline mode."""

import io
import logging
import re
import shutil
from functools import partial as bind
from pathlib import Path
from typing import Any

import httpx2
from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import FileMetadataError, HfHubHTTPError
from huggingface_hub.utils import build_hf_headers, http_backoff
from tqdm import tqdm

from corpuscope.core.fetch.faults import DownloadError, UnreachableError
from corpuscope.core.fetch.progress import Progress, show_wait
from corpuscope.core.fetch.sources import HuggingFaceSource
from corpuscope.core.fetch.transfer import CONNECT_SECONDS, CUT_SHORT, SILENCE_SECONDS, transfer


def transfer_model_file(source: HuggingFaceSource, partial: Path) -> None:
    """Make `partial` a verified copy, so that clearing Hugging Face's cache does not affect ours."""
    try:
        file = _cached_or_downloaded(source)
    except PermissionError as error:
        raise DownloadError(f"{error.filename} is not open to you (set HF_HOME to a folder of your own)") from None
    except (OSError, RuntimeError, ValueError, httpx2.HTTPError) as error:
        if getattr(error, "errno", None):  # a fault of this machine, such as a full disk
            raise
        if not isinstance(error.__cause__, FileMetadataError):
            raise DownloadError(_describe(error)) from None
        # HF_ENDPOINT names a plain web server, which lacks the headers that the client insists on.
        transfer(source, partial, max(SILENCE_SECONDS, constants.HF_HUB_DOWNLOAD_TIMEOUT))
    else:
        shutil.copyfile(file, partial)


def _cached_or_downloaded(source: HuggingFaceSource) -> Path:
    cached = try_to_load_from_cache(source.repository, source.path, revision=source.commit)
    if isinstance(cached, str) and source.matches(Path(cached)):
        return Path(cached)
    if constants.is_offline_mode():
        raise UnreachableError(f"HF_HUB_OFFLINE is set, and {constants.HF_HUB_CACHE} has no whole copy")
    _check_reachable(source.url)
    download = bind(hf_hub_download, source.repository, source.path, revision=source.commit, endpoint=source.endpoint)
    for again in (False, True):  # the first may return a damaged copy from the client's cache
        file = Path(download(force_download=again, tqdm_class=bind(_Lines, Progress(source.name))))
        if source.matches(file):
            return file
    raise DownloadError("its checksum is not the pinned one")


def _check_reachable(url: str) -> None:
    """The client alone would try a silent network for six minutes."""
    timeout = httpx2.Timeout(constants.HF_HUB_ETAG_TIMEOUT, connect=CONNECT_SECONDS)
    request: dict[str, Any] = {"headers": build_hf_headers(), "timeout": timeout, "follow_redirects": False}
    try:
        http_backoff("HEAD", url, max_retries=1, retry_on_status_codes=(), **request)
    except httpx2.RemoteProtocolError:
        return  # a server is there, though it hung up
    except httpx2.TransportError as error:
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            raise DownloadError("no secure connection could be made (behind a proxy, set SSL_CERT_FILE)") from None
        raise UnreachableError("the server cannot be reached") from None


def _describe(error: BaseException) -> str:
    for fault in (error, error.__cause__):
        if isinstance(fault, HfHubHTTPError):
            status = fault.response.status_code
            return f"the server answered {status}" + (" (check HF_TOKEN)" if status in (401, 403) else "")
        if isinstance(fault, httpx2.TransportError):
            return CUT_SHORT
    return str(error).partition("\n")[0].rstrip(".")


class _Lines(tqdm):
    """Stands in for the client's progress bar."""

    def __init__(self, progress: Progress, **options: Any) -> None:
        # A download from Xet storage has a second bar, for the writing of the file.
        self.progress, self.is_first = progress, not options.get("position")
        super().__init__(total=options.get("total"), initial=options.get("initial", 0), file=io.StringIO())

    def display(self, *_: Any, **__: Any) -> None:
        if self.is_first:
            self.progress.show(self.n, self.total)


def _announce_wait(record: logging.LogRecord) -> bool:
    if wait := re.search(r"(?:Waiting|Retrying in) ([\d.]+)s", record.getMessage()):
        show_wait(float(wait[1]))
    return True


logging.getLogger(http_backoff.__module__).addFilter(_announce_wait)
