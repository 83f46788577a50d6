"""`corpuscope dedupe`: only remove duplicates, and list them beside the result."""

import json
from argparse import Namespace

from corpuscope.cli.outputs import Outputs
from corpuscope.core.errors import printable
from corpuscope.core.write.csv_table import csv_text
from corpuscope.screening.config import CollectionEntry
from corpuscope.screening.duplicates.merges import read_rulings
from corpuscope.screening.duplicates.possible_duplicates import possible_duplicates
from corpuscope.screening.duplicates.removal import duplicates_table, remove_duplicates
from corpuscope.screening.records.collection import read_collection, records_table
from corpuscope.screening.sheets import columns
from corpuscope.screening.sheets.ris import ris_text, tags_of
from corpuscope.screening.sheets.sheet import original_fields


def dedupe(arguments: Namespace) -> None:
    out, outputs = arguments.out, Outputs(arguments.out, [*arguments.files, *arguments.merges], (".csv", ".ris"))
    removed, doubtful = (
        outputs.claim(outputs.beside(f"_{name}.csv")) for name in ("duplicates", "possible_duplicates")
    )
    collection = read_collection(
        CollectionEntry(candidates=arguments.files, sheet=arguments.sheet, encoding=arguments.encoding)
    )
    remove_duplicates(collection, "include", read_rulings(arguments.merges))
    records = records_table(collection.entries).set_index("id", drop=False)
    kept = records.loc[[entry.id for entry in collection.entries if entry.status == "kept"]].reset_index(drop=True)
    if out.suffix.lower() == ".ris":
        rows = kept.to_dict("records")
        content = "".join(
            ris_text(tags_of(row, json.loads(row["fields"]), was_ris=row["format"] == "RIS")) for row in rows
        )
    else:
        content = csv_text(
            kept[["id", "title", *columns.CITATION, "file", "retracted"]].join(original_fields(kept.fields))
        )
    pairs = possible_duplicates(collection)
    for file, text in (
        (out, content),
        (removed, csv_text(duplicates_table(collection.entries))),
        (doubtful, csv_text(pairs)),
    ):
        outputs.write(file, text)
    lines = [
        f"Kept {len(kept):,} of {len(records):,} records: {out}",
        f"Removed {len(records) - len(kept):,}: {removed}",
    ]
    lines += [f"Kept apart, though they may be duplicates: {len(pairs):,} pairs in {doubtful}"] * bool(len(pairs))
    lines += [f"Skipped: {entry.file}, {entry.place}: {entry.reason}" for entry in collection.skipped[:10]]
    print("\n".join(map(printable, [*lines, *(f"Note: {note}" for note in collection.notes)])))
