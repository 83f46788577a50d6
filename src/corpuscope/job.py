"""What a workflow script is handed: its files and its settings."""

from pathlib import Path
from types import SimpleNamespace
from typing import Any

from corpuscope.errors import InputError
from corpuscope.files import read_json, sha256


class Job:
    def __init__(self, described: dict[str, Any]) -> None:
        self.input, self.output, self.places = (_paths(described[part]) for part in ("input", "output", "places"))
        self.wildcards: dict[str, str] = described["wildcards"]
        self.threads: int = described["threads"]
        self.stage: str = self.input.recipe.name.partition(".")[0]
        self.settings: dict[str, Any] = read_json(self.input.recipe)["settings"]

    @property
    def name(self) -> str:
        return self.wildcards["name"]

    @property
    def folder(self) -> Path:
        """Where this data set's results go."""
        return self.places.out / self.name

    def confirm_inputs(self) -> None:
        """The report states the inputs' checksums, so what was read must be what was hashed."""
        for file, checksum in self.settings["checksums"]:
            if sha256(Path(file)) != checksum:
                raise InputError(f"{file} changed while the run was starting. Run the same command again.")


def _paths(named: dict[str, Any]) -> SimpleNamespace:
    def convert(value: Any) -> Any:
        return [Path(item) for item in value] if isinstance(value, list) else value and Path(value)

    return SimpleNamespace(**{name: convert(value) for name, value in named.items()})
