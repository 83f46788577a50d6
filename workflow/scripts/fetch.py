from pathlib import Path

from corpuscope.core.fetch.download import obtain_either
from corpuscope.core.fetch.fetched import Fetched
from corpuscope.core.job import FetchJob
from corpuscope.core.storage import records
from corpuscope.core.storage.files import sha256


def main(recipe: FetchJob, downloads: Path, mirror: Path | None, fetched: Path) -> None:
    sources = (obtain_either(source, downloads, mirror) for source in recipe.sources)
    checksums = {source.url: sha256(downloads / source.mirror_path) for source in sources}
    records.write_record(fetched, Fetched(checksums), with_versions=False)
