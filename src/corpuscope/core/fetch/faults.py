"""Why a download failed."""

from corpuscope.core.errors import InputError


class DownloadError(InputError):
    """A file did not arrive whole."""


class UnreachableError(DownloadError):
    """No server answered at all, so nothing is known about the file."""
