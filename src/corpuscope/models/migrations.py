"""Models that earlier versions stored."""

from corpuscope.core.storage.files import sha256
from corpuscope.models.encoders.catalogue import Encoder


def has_identity(encoder: Encoder, stored: str) -> bool:
    """Version 0.2.0 knew a folder that asks for plain mean pooling by its bare checksum."""
    return stored == encoder.identity or bool(encoder.folder and stored == sha256(encoder.folder))
