from pathlib import Path

from corpuscope.core.output.publication import publish_files
from corpuscope.core.storage import store
from corpuscope.core.write.csv_table import csv_text


def main(table: Path, csv: Path) -> None:
    out = csv.parents[1]
    publish_files(out, {csv.relative_to(out): csv_text(store.read_frame(table)[0]).encode()})
    csv.touch()  # an equal file is left as it is, but Snakemake expects a new one
