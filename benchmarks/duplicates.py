"""Duplicate removal beside bib-dedupe, on two searches with known groups."""

import one_thread  # noqa: F401  # isort: skip

from collections.abc import Iterable

import pandas as pd
from common import SHARED, rival, show

from corpuscope.screening.duplicates.groups import find_duplicates
from corpuscope.screening.records.exports import read_record_files


def compare(ids: list[str], truth: Iterable[list[str]], found: Iterable[list[str]]) -> dict[str, float]:
    """The share of the true removals that were made, and the distinct records that were lost in a merge."""
    true_group, found_group = ({id: min(group) for group in groups for id in group} for groups in (truth, found))
    pairs = {(true_group.get(id, id), found_group.get(id, id)) for id in ids}
    distinct, kept = (len(set(side)) for side in zip(*pairs, strict=True))
    wrong = len(pairs) - kept
    return {"found": (len(ids) - len(pairs)) / (len(ids) - distinct), "wrong": wrong, "wrong %": 100 * wrong / distinct}


def main() -> None:
    rows = {}
    for folder in sorted((SHARED / "duplicates").iterdir()):
        file = folder / "records_pre_merged.csv"
        records = read_record_files([file])[0].records
        ids, truth = (
            [record.id for record in records],
            pd.read_csv(folder / "merged_record_ids.csv").merged_ids.str.split(";"),
        )
        ours = [[ids[position] for position, _ in group] for group in find_duplicates(records)]
        rows[folder.name, "corpuscope"] = compare(ids, truth, ours)
        rows[folder.name, "bib-dedupe"] = compare(ids, truth, rival("bib_dedupe_groups", [[file]])[0])
    show("Duplicates", pd.DataFrame(rows).T)


if __name__ == "__main__":
    main()
