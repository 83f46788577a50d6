"""What a stage reads besides the results of earlier stages. Its recipe stores that."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict

from corpuscope.core.config import Location
from corpuscope.core.errors import InputError
from corpuscope.core.fetch.sources import Source
from corpuscope.core.storage.files import read_json, sha256


@dataclass(frozen=True)
class InputFile:
    name: str
    sha256: str


class Job(BaseModel):
    """A stage can reach no other setting, so a rerun never misses a change."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    files: list[tuple[Location, str]] = []  # the user's, each with its checksum unless a rule has yet to make it

    @classmethod
    def read(cls, recipe: Path) -> Self:
        out = recipe.absolute().parents[4].resolve()  # OUT/_work/NAME/recipes/STAGE/HASH.json
        return cls.model_validate(read_json(recipe)["job"], context=out)

    @property
    def paths(self) -> list[Path]:
        return [path for path, _ in self.files]

    def confirmed_files(self) -> list[InputFile]:
        """Call this after reading. The report states the checksums, so what was read must be what was hashed."""
        confirmed = []
        for path, expected in self.files:
            if not path.exists():
                raise InputError(f"{path}: no such file. Check the path.")
            confirmed.append(InputFile(path.name, sha256(path)))
            if expected not in ("", confirmed[-1].sha256):
                raise InputError(f"{path.name} changed while the run was starting. Run the same command again.")
        return confirmed


class FetchJob(Job):
    sources: list[Source]


class DrawJob(Job):
    dpi: int
    titles: bool
    stages: list[str]  # whose findings it draws
