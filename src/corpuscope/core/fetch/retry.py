"""When a request is sent again. urllib3 does the counting and the waiting."""

import requests
from requests.adapters import HTTPAdapter
from urllib3 import BaseHTTPResponse, Retry
from urllib3.exceptions import InvalidHeader

from corpuscope.core.fetch.faults import DownloadError
from corpuscope.core.fetch.progress import show_wait

LONGEST_WAIT_SECONDS = 600


class _AnnouncedRetry(Retry):
    def parse_retry_after(self, retry_after: str) -> float:
        try:
            return super().parse_retry_after(retry_after)
        except InvalidHeader:
            return 0  # the usual back-off applies

    def sleep(self, response: BaseHTTPResponse | None = None) -> None:
        seconds = (self.get_retry_after(response) if response else None) or self.get_backoff_time()
        if seconds > LONGEST_WAIT_SECONDS:
            raise DownloadError(f"the server asks for a pause of {seconds / 60:.0f} minutes")
        if seconds:
            show_wait(seconds)
        super().sleep(response)


def patient_session() -> requests.Session:
    """A busy server gets two minutes, or what it asks for. A dead network gets few tries, and so fails quickly."""
    retry = _AnnouncedRetry(
        total=None,
        connect=2,
        read=1,
        other=1,
        status=7,
        status_forcelist=(408, 429, 500, 502, 503, 504),
        backoff_factor=1,
        raise_on_status=False,
    )
    session = requests.Session()
    for scheme in ("http://", "https://"):
        session.mount(scheme, HTTPAdapter(max_retries=retry))
    return session
