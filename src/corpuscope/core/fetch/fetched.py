"""The files that the fetch stage left, checked again before they are read."""

from dataclasses import dataclass
from pathlib import Path

from corpuscope.core.errors import discard
from corpuscope.core.fetch.sources import Source
from corpuscope.core.job import InputFile
from corpuscope.core.storage.files import digest, sha256
from corpuscope.core.storage.records import read_record


@dataclass(frozen=True)
class Fetched:
    checksums: dict[str, str]  # by URL


def downloaded_files(manifests: list[Path], downloads: Path) -> list[Path]:
    files = []
    for manifest in manifests:
        for url, checksum in read_record(manifest, Fetched).checksums.items():
            file = downloads / Source(url).mirror_path
            if not file.is_file() or sha256(file) != checksum:
                manifest.unlink()
                raise discard(file, "is missing or damaged")
            files.append(file)
    return files


def downloads_as_inputs(manifests: list[Path]) -> list[InputFile]:
    """The many files of one download get one line."""
    inputs = []
    for checksums in (read_record(manifest, Fetched).checksums for manifest in manifests):
        url, checksum = next(iter(checksums.items()))
        if len(checksums) > 1:
            url, checksum = f"{url.rpartition('/')[0]}/ ({len(checksums)} files)", digest(checksums)
        inputs.append(InputFile(url, checksum))
    return inputs
