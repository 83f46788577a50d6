from pathlib import Path

from corpuscope.core.storage.files import write_json
from corpuscope.models.encoders.catalogue import resolve
from corpuscope.models.encoders.models import install


def main(encoder: str, cache: Path, mirror: Path | None, model: Path) -> None:
    resolved = resolve(encoder)
    install(resolved, cache, mirror)
    write_json(model, {"title": resolved.title})
