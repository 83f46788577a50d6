"""Seals: the checksum of each file that corpuscope published, which tells its files from the user's.

Paths are relative to the output folder. The seal of `NAME/figures/a.png` is `NAME/.seals/figures/a.png.json`,
so a data set's folder carries its own.
"""

import json
from pathlib import Path

from corpuscope.core.storage.files import sha256, write_json

SEALS = ".seals"


def _seal_file(out: Path, path: Path) -> Path:
    owner = Path(*path.parts[:1]) if len(path.parts) > 1 else Path()
    return out / owner / SEALS / f"{path.relative_to(owner)}.json"


def is_sealed(out: Path, path: Path) -> bool:
    return _seal_file(out, path).is_file()


def is_unedited(out: Path, path: Path) -> bool:
    try:
        return sha256(out / path) in json.loads(_seal_file(out, path).read_text())
    except (OSError, ValueError, TypeError):
        return False


def seal(out: Path, path: Path, checksum: str) -> None:
    """Call this before writing. The present content is sealed too, so that a kill between is not taken for an edit."""
    write_json(_seal_file(out, path), [checksum, sha256(out / path) if (out / path).is_file() else None])


def unseal(out: Path, path: Path) -> None:
    _seal_file(out, path).unlink(missing_ok=True)


def sealed_files(out: Path, name: str = "") -> list[Path]:
    """Those of a data set's folder, or else those at the top, that still exist."""
    seals = out / name / SEALS
    paths = (Path(name, file.relative_to(seals).with_suffix("")) for file in sorted(seals.rglob("*.json")))
    return [path for path in paths if (out / path).is_file()]
