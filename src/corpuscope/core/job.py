"""What a workflow script is handed besides its files: its recipe."""

import os
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, cast

from corpuscope.core.errors import InputError
from corpuscope.core.storage.files import read_json, sha256

if TYPE_CHECKING:
    from corpuscope.plan.config import Config


@dataclass(frozen=True)
class InputFile:
    name: str
    sha256: str


class Recipe:
    def __init__(self, path: str) -> None:
        self.path, stored = Path(path), read_json(Path(path))
        self.values: dict[str, Any] = stored["config"]
        self.details: dict[str, Any] = stored["details"]

    @property
    def config(self) -> "Config":
        """Only the keys that the stage declared. Reading another fails, since a change to it would go unnoticed."""
        return cast("Config", _as_attributes(self.values))

    def files(self, role: str) -> list[Path]:
        """The user's files under this key of the config. A path may hold characters that Snakemake cannot pass on."""
        out = self.path.absolute().parents[4].resolve()  # OUT/_work/NAME/recipes/STAGE/HASH.json
        return [Path(os.path.normpath(out / path)) for path, _ in self.details["files"][role]]

    @property
    def entry(self) -> dict[str, Any]:
        """The data set's or collection's keys in the catalogue, with those of its files that the stage reads."""
        return self.details["entry"] | {role: self.files(role) for role in self.details["files"]}

    def confirmed_files(self) -> list[InputFile]:
        """Call this after reading. The report states the checksums, so what was read must be what was hashed."""
        confirmed = []
        for role, listed in self.details["files"].items():
            for path, (_, checksum) in zip(self.files(role), listed, strict=True):
                if sha256(path) != checksum:
                    raise InputError(f"{path.name} changed while the run was starting. Run the same command again.")
                confirmed.append(InputFile(path.name, checksum))
        return confirmed


def _as_attributes(value: Any) -> Any:
    if isinstance(value, dict):
        return SimpleNamespace(**{key: _as_attributes(item) for key, item in value.items()})
    return value
