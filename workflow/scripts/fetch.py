from pathlib import Path

from corpuscope.core.fetch.download import obtain_either
from corpuscope.core.fetch.fetched import Fetched
from corpuscope.core.fetch.sources import Source
from corpuscope.core.job import Recipe
from corpuscope.core.storage import records
from corpuscope.core.storage.files import sha256


def main(recipe: Recipe, downloads: Path, mirror: Path | None, fetched: Path) -> None:
    sources = (obtain_either(Source.of(entry), downloads, mirror) for entry in recipe.details["sources"])
    checksums = {source.url: sha256(downloads / source.mirror_path) for source in sources}
    records.write_record(fetched, Fetched(checksums), with_versions=False)
