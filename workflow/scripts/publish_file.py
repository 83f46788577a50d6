from pathlib import Path

from corpuscope.core.errors import InputError, listing
from corpuscope.core.figures.manifest import Figures
from corpuscope.core.output.editable import free_place
from corpuscope.core.output.publication import publish_files
from corpuscope.core.storage import records, store
from corpuscope.core.write.csv_table import csv_text


def main(source: Path, out: Path, target: Path, inputs: list[Path]) -> None:
    path, is_sheet = target.relative_to(out), source.parent.name == "sheets"
    if source.name == "figures.json":
        if target.stem not in (drawn := records.read_record(source, Figures).captions):
            raise InputError(f"{target}: this run draws no such figure. Choose from {listing(drawn, 40)}.")
        source = source.with_suffix("") / target.name
    elif source.is_dir() and not (source := source / target.name).exists():
        raise InputError(f"{target}: this run writes no such sheet. Check the screeners' names.")
    content = csv_text(store.read_frame(source)[0]).encode() if source.suffix == ".parquet" else source.read_bytes()
    path = free_place(out, path, content, inputs) if is_sheet else path
    publish_files(out, {path: content}, [path] * is_sheet)
    target.touch()  # an equal file is left as it is, but Snakemake expects a new one
