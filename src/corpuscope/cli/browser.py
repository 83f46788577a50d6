"""Show an address in a graphical browser, without telling it to the machine's other users."""

import html
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from corpuscope.core.storage.privacy import PRIVATE

_TEXT_BROWSER = re.compile(r"(^|/)(www-browser|e?links2?|lynx|w3m|browsh)(\s|$)")


@contextmanager
def shown_in_browser(address: str, folder: Path) -> Iterator[None]:
    """Anyone can read a command line, so the browser is given a private file that leads to the address.

    The file lies in `folder` if it can, since a sandboxed browser does not see the temporary folder.
    """
    environment = _without_text_browsers(os.environ)
    if not _has_browser(environment):
        yield
        return
    with NamedTemporaryFile(
        "w", prefix=".page-", suffix=".html", dir=folder if _keeps_secrets(folder) else None
    ) as file:
        file.write(f'<!doctype html><meta http-equiv="refresh" content="0; url={html.escape(address)}">')
        file.flush()
        subprocess.Popen(
            [sys.executable, "-P", "-m", "webbrowser", Path(file.name).as_uri()],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # whatever it starts cannot take the terminal
        )
        yield


def _without_text_browsers(environment: Mapping[str, str]) -> dict[str, str]:
    """Python looks for them only where TERM is set."""
    chosen = [name for name in environment.get("BROWSER", "").split(os.pathsep) if not _TEXT_BROWSER.search(name)]
    return {name: value for name, value in environment.items() if name != "TERM"} | {"BROWSER": os.pathsep.join(chosen)}


def _has_browser(environment: Mapping[str, str]) -> bool:
    at_a_mac = sys.platform == "darwin" and "SSH_CONNECTION" not in environment
    return at_a_mac or any(environment.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))


def _keeps_secrets(folder: Path) -> bool:
    """Some file systems, such as a memory stick's, ignore permissions."""
    with suppress(OSError), NamedTemporaryFile(prefix=".page-", dir=folder) as probe:
        return not Path(probe.name).stat().st_mode & PRIVATE
    return False
