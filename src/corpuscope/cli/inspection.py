"""`corpuscope inspect`: how a file is read."""

import json
import textwrap
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from typing import Any, NamedTuple

from corpuscope.audit.data.labels.label_count import read_as_found
from corpuscope.audit.data.read.labelled import read_labelled
from corpuscope.audit.data.read.model import TIED, Choices, Dataset
from corpuscope.core.errors import InputError, printable
from corpuscope.core.tables.table import TooManyRows
from corpuscope.screening.records.exports import read_record_files
from corpuscope.screening.records.model import PARTS, Record, RecordFile

Facts = dict[str, Any]
SHOWN_RECORDS, SCREEN_LINES, LONGEST_LINE = 5, 24, 300
FIELD_NAMES = {"doi": "DOI", "pmid": "PubMed id"}


class Lines(NamedTuple):
    lines: list[str]
    weight: int = 1  # its claim on the screen


def inspect(arguments: Namespace) -> None:
    if arguments.records:
        facts = _record_facts(read_record_files(arguments.files, arguments.sheet, arguments.encoding))
    else:
        choices = Choices.of(vars(arguments))
        try:
            facts = dataset_facts(read_as_found(partial(read_labelled, arguments.files), choices))
        except TooManyRows:
            raise
        except InputError as error:
            if not _are_records(arguments):
                raise
            raise InputError(f"{error} For a bibliographic export, add --records.") from None
    if arguments.json:
        print(json.dumps(facts, indent=1))
        return
    parts = _record_parts(facts) if arguments.records else dataset_parts(facts, with_classes=True)
    skipped = [f"Skipped: {entry['file']}, {entry['place']}: {entry['reason']}" for entry in facts["skipped"]]
    print("\n".join(map(printable, _on_one_screen([*parts, Lines(skipped)]))))


def _on_one_screen(parts: list[Lines]) -> list[str]:
    def cut(most: int) -> Iterator[str]:
        for lines, weight in parts:
            kept = lines if len(lines) <= most * weight + 1 else lines[: most * weight]
            yield from (textwrap.shorten(line, LONGEST_LINE) if len(line) > LONGEST_LINE else line for line in kept)
            yield from [f"  … {len(lines) - len(kept):,} more lines; --json has all"] * (kept is not lines)

    return next(
        (lines for most in range(SCREEN_LINES, 1, -1) if len(lines := list(cut(most))) <= SCREEN_LINES), list(cut(1))
    )


def _are_records(arguments: Namespace) -> bool:
    try:
        return bool(read_record_files(arguments.files, arguments.sheet, arguments.encoding))
    except InputError:
        return False


def dataset_facts(dataset: Dataset) -> Facts:
    facts = {"rows": len(dataset.rows), "documents": len(dataset.documents), "labels": dataset.counts}
    facts |= {"unlabelled": len(dataset.pool), "files": dataset.files}
    facts["multi_label"] = bool(dataset.sets)
    return facts | _team(dataset) | {"notes": dataset.notes, "skipped": [asdict(entry) for entry in dataset.skipped]}


def _team(dataset: Dataset) -> Facts:
    texts = [row for row in (*dataset.rows, *dataset.tied) if len(dataset.votes.get(row.order, ())) > 1]
    if not texts:
        return {}
    from corpuscope.audit.studies.agreement.alpha import Votes  # NumPy is slow to import

    votes = Votes.of((row.order, row.document, *vote) for row in texts for vote in dataset.votes[row.order])
    alpha = {label: asdict(found) for label, found in votes.alpha().items() if found.value == found.value}
    kappas = [pair._asdict() for pair in votes.kappas() if pair.kappa == pair.kappa]
    return {
        "annotators": sorted(set(votes.annotators.tolist()) - {""}),
        "voted": len(texts),
        "alpha": alpha,
        "kappa": kappas,
    }


def _alpha(found: Facts) -> str:
    return f"{found['value']:.3f}" + ("" if found["low"] is None else f" ({found['low']:.3f} to {found['high']:.3f})")


def _team_parts(facts: Facts, *, with_classes: bool) -> list[Lines]:
    if "" not in facts.get("alpha", {}):
        return []
    people = f" from {len(facts['annotators']):,} annotators" if facts["annotators"] else ""
    whole = f"{facts['voted']:,} texts have several votes{people}; Krippendorff's alpha {_alpha(facts['alpha'][''])}"
    classes = [f"  alpha {_alpha(found)}  {label}" for label, found in facts["alpha"].items() if label]
    pairs = [
        f"  kappa {p['kappa']:.3f}  {p['annotator']} and {p['other']}, on {p['texts']:,} texts" for p in facts["kappa"]
    ]
    return [Lines([whole]), *[Lines(classes, 2), Lines(pairs)] * with_classes]


def _heading(file: Facts) -> str:
    return f"{file['name']}: {', '.join(filter(None, (file['format'], file['encoding'])))}"


def _file_lines(facts: Facts, *, with_columns: bool) -> Iterator[str]:
    for file in facts["files"]:
        yield _heading(file)
        if with_columns and file["columns"]:
            yield f"  Columns: {', '.join(file['columns'])}"
        yield "  Using " + ", ".join(f"{role} = {column}" for role, column in file["chosen"].items() if column)


def dataset_parts(facts: Facts, *, with_classes: bool) -> list[Lines]:
    documents = f"in {facts['documents']:,} documents" if facts["documents"] else "and no documents (split by row)"
    ties = sum(entry["reason"] == TIED for entry in facts["skipped"])  # these are still tested
    others = f"{facts['unlabelled']:,} unlabelled, {len(facts['skipped']) - ties:,} skipped"
    others += f", {ties:,} tied" * bool(ties)
    kind = "labels (multi-label)" if facts["multi_label"] else "classes"
    return [
        Lines(list(_file_lines(facts, with_columns=with_classes)), 3),
        Lines([f"{facts['rows']:,} labelled rows {documents}; {len(facts['labels'])} {kind}; {others}"]),
        Lines([f"{rows:>9,}  {label}" for label, rows in facts["labels"].items() if with_classes], 4),
        *_team_parts(facts, with_classes=with_classes),
        Lines([f"Note: {note}" for note in facts["notes"]], 2),
    ]


def _record_facts(files: list[RecordFile]) -> Facts:
    records = [record for file in files for record in file.records]
    return {
        "records": len(records),
        **_field_counts(records),
        "first": [{"title": r.title, "year": r.year, "authors": r.authors} for r in records[:SHOWN_RECORDS]],
        "files": [
            {"name": f.name, "format": f.format, "encoding": f.encoding, "records": len(f.records)}
            | _field_counts(f.records)
            for f in files
        ],
        "notes": [note for file in files for note in file.notes],
        "skipped": [asdict(entry) for file in files for entry in file.skipped],
    }


def _field_counts(records: list[Record]) -> Facts:
    return {f"with_{part}": sum(bool(getattr(record, part)) for record in records) for part in PARTS}


def _record_parts(facts: Facts) -> list[Lines]:
    files = []
    for file in facts["files"]:
        counts = ", ".join(f"{FIELD_NAMES.get(part, part)} {file[f'with_{part}']:,}" for part in PARTS)
        files += [_heading(file), f"  Of {file['records']:,} records: {counts}"]
    total = (
        f"{facts['records']:,} records; {facts['with_abstract']:,} with an abstract, {facts['with_doi']:,} with a DOI"
    )
    first = [f"  {record['year'] or '    '}  {record['title'][:100] or '(no title)'}" for record in facts["first"]]
    return [Lines(files, 4), Lines([total]), Lines(first), Lines([f"Note: {note}" for note in facts["notes"]], 2)]
