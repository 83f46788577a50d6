"""The pinned files behind each built-in data set."""

import csv
import hashlib
import os
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote, urlsplit

from corpuscope.core.locations import WORKFLOW
from corpuscope.core.storage.files import sha256


@dataclass(frozen=True)
class Source:
    url: str
    sha256: str = ""
    git_blob_id: str = ""
    second: "Source | None" = None  # the same data elsewhere, perhaps packed differently

    @property
    def mirror_path(self) -> PurePosixPath:
        """The file's place in a mirror: host, then the decoded path."""
        parts = urlsplit(self.url)
        return PurePosixPath(parts.netloc + unquote(parts.path))

    @property
    def name(self) -> str:
        """What to call the file in a line of progress. A TF Hub address ends in a bare version number."""
        parts = self.mirror_path.parts
        return "/".join(parts[-2:]) if parts[-1].isdecimal() else parts[-1]

    def in_mirror(self, mirror: Path | None) -> Path | None:
        return mirror / self.mirror_path if mirror and (mirror / self.mirror_path).is_file() else None

    def matches(self, file: Path) -> bool:
        """Whether `file` has the pinned content. With nothing pinned, any file does."""
        if not file.is_file():
            return False
        if self.sha256:
            return sha256(file) == self.sha256
        return not self.git_blob_id or git_blob_id(file.read_bytes()) == self.git_blob_id


@dataclass(frozen=True, kw_only=True)
class HuggingFaceSource(Source):
    endpoint: str
    repository: str
    commit: str
    path: str


def hugging_face(repository: str, commit: str, path: str, checksum: str) -> HuggingFaceSource:
    endpoint = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
    url = f"{endpoint}/{repository}/resolve/{commit}/{path}"
    return HuggingFaceSource(url, checksum, endpoint=endpoint, repository=repository, commit=commit, path=path)


def git_blob_id(content: bytes) -> str:
    return hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()


def pinned(dataset: str) -> list[Source]:
    return [_source(row) for row in _table() if row["dataset"] == dataset]


def statint_2019() -> Source:
    """The release that the paper used: its authors' zip, or a third party's copy of the one member that is read."""
    archive, copy = pinned("statint_2019")
    return replace(archive, second=copy)


def statint(term: str) -> Source:
    """A term's zip in the 2021 release. A term outside the table is pinned by the commit alone."""
    rows = [row for row in _table() if row["dataset"] == "statint"]
    path = "_".join(term.lower().split()) + ".zip"
    unlisted = rows[0] | {"path": path, "sha256": "", "git_blob_id": ""}
    return _source(next((row for row in rows if row["path"] == path), unlisted))


def _source(row: dict[str, str]) -> Source:
    url = f"https://raw.githubusercontent.com/{row['repository']}/{row['commit']}/{quote(row['path'])}"
    return Source(url, row["sha256"], row["git_blob_id"])


@cache
def _table() -> list[dict[str, str]]:
    with (WORKFLOW / "resources" / "sources.tsv").open(encoding="utf-8") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))
