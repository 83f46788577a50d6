"""Published models for tests."""

import pytest

from corpuscope.core.fetch.faults import UnreachableError
from corpuscope.models.encoders.catalogue import resolve
from corpuscope.models.encoders.models import install


def installed_or_skip(name, cache):
    """Only a host that cannot be reached skips the test. A wrong checksum or a missing file fails it."""
    encoder = resolve(name)
    try:
        install(encoder, cache)
    except UnreachableError as error:
        pytest.skip(str(error))
    return encoder
