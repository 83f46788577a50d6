"""Lines that tell the user how a download is going."""

import sys
import time

SECONDS_BETWEEN_LINES = 1.0


class DownloadProgress:
    """Reports the bytes of one file. A file that arrives within the first interval passes in silence."""

    def __init__(self, name: str) -> None:
        self.name, self.last_line = name, time.monotonic()

    def show(self, done: float, total: float | None) -> None:
        if time.monotonic() - self.last_line >= SECONDS_BETWEEN_LINES:
            self.last_line = time.monotonic()
            whole = f" of {total / 1e6:,.1f}" if total else ""
            print(f"progress: downloading {self.name}: {done / 1e6:,.1f}{whole} MB", file=sys.stderr)


def show_wait(seconds: float) -> None:
    print(f"progress: downloading again in {seconds:.0f} s", file=sys.stderr)
