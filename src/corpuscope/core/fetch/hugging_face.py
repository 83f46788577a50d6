"""Files of Hugging Face models, through its own client, which knows the user's token, cache and offline mode."""

import io
import shutil
from functools import partial as bind
from pathlib import Path
from typing import Any

import httpx2
from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError
from tqdm import tqdm

from corpuscope.core.fetch.faults import DownloadError, UnreachableError
from corpuscope.core.fetch.progress import DownloadProgress
from corpuscope.core.fetch.sources import HuggingFaceSource
from corpuscope.core.fetch.transfer import SILENCE_SECONDS, explained, transfer


def transfer_model_file(source: HuggingFaceSource, partial: Path) -> None:
    """Make `partial` a verified copy, so that clearing Hugging Face's cache does not affect ours."""
    cached = try_to_load_from_cache(source.repository, source.path, revision=source.commit)
    try:
        if isinstance(cached, str) and source.matches(Path(cached)):
            shutil.copyfile(cached, partial)
        elif constants.is_offline_mode():
            raise UnreachableError(f"HF_HUB_OFFLINE is set, and {constants.HF_HUB_CACHE} has no whole copy")
        elif get_hf_file_metadata(source.url, timeout=constants.HF_HUB_ETAG_TIMEOUT).commit_hash:
            shutil.copyfile(_downloaded(source), partial)
        else:  # HF_ENDPOINT names a plain web server, which the client does not support
            transfer(source, partial, max(SILENCE_SECONDS, constants.HF_HUB_DOWNLOAD_TIMEOUT))
    except PermissionError as error:
        raise DownloadError(f"{error.filename} is not open to you (set HF_HOME to a folder of your own)") from None
    except (OSError, RuntimeError, ValueError, httpx2.HTTPError) as error:
        if getattr(error, "errno", None):  # a fault of this machine, such as a full disk
            raise
        raise _explained(error) from None


def _downloaded(source: HuggingFaceSource) -> Path:
    download = bind(hf_hub_download, source.repository, source.path, revision=source.commit, endpoint=source.endpoint)
    for again in (False, True):  # the first may return a damaged copy from the client's cache
        file = Path(download(force_download=again, tqdm_class=bind(_Lines, DownloadProgress(source.name))))
        if source.matches(file):
            return file
    raise DownloadError("its checksum is not the pinned one")


def _explained(error: BaseException) -> DownloadError:
    for fault in (error, error.__cause__):
        if isinstance(fault, HfHubHTTPError):
            status = fault.response.status_code
            return DownloadError(f"the server answered {status}" + " (check HF_TOKEN)" * (status in (401, 403)))
        if isinstance(fault, httpx2.RequestError):
            return explained(fault)
    return DownloadError(str(error).partition("\n")[0].rstrip("."))


class _Lines(tqdm):
    """Stands in for the client's progress bar."""

    def __init__(self, progress: DownloadProgress, **options: Any) -> None:
        # A download from Xet storage has a second bar, for the writing of the file.
        self.progress, self.is_first = progress, not options.get("position")
        super().__init__(total=options.get("total"), initial=options.get("initial", 0), file=io.StringIO())

    def display(self, *_: Any, **__: Any) -> None:
        if self.is_first:
            self.progress.show(self.n, self.total)
