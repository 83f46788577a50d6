"""Where the records came from, and what each source was worth."""

from collections import defaultdict
from pathlib import Path, PurePosixPath

import pandas as pd

from corpuscope.core.errors import InputError, listing, quoted
from corpuscope.core.files.source import SourceFile
from corpuscope.core.spelling import label_key
from corpuscope.core.tables import read_table
from corpuscope.core.tables.table import cell_text
from corpuscope.screening.findings import Search
from corpuscope.screening.records.collection import CANDIDATE

DATABASE, REGISTER = "database", "register"
KINDS = {kind: kind for kind in (DATABASE, REGISTER, "website", "organisation", "citation searching", "other")}
KINDS |= {"": DATABASE, "registry": REGISTER, "organization": "organisation"}
KINDS |= dict.fromkeys(["citation", "citation search"], "citation searching")


def read_searches(files: list[Path], records: pd.DataFrame) -> list[Search]:
    """One for each file of candidates. Without the user's table, each is a database of its own name."""
    names = sorted(set(records.file[records.role == CANDIDATE]))
    if not files:
        return [Search(name, name, DATABASE, "", "") for name in names]
    table, found = (
        read_table(SourceFile.open(files[0]), {"file", "database", "source", "kind", "date", "query"}),
        dict[str, Search](),
    )
    named = {part: next(iter(table.named(keys)), "") for part, keys in _COLUMNS.items()} | {"file": table.find("file")}
    for place, written in table.rows:
        cells = {part: cell_text(written.get(column)) for part, column in named.items()}
        file = cells["file"].replace("\\", "/")
        meant = [
            n for n in names if file in (n, n.partition("/")[0]) or PurePosixPath(file).name == PurePosixPath(n).name
        ]
        meant = [file] if file in meant else meant
        if not meant or set(meant) & found.keys():
            problem = "has an earlier row" if meant else f"is not among the candidates' files {listing(names)}"
            raise InputError(f"{table.name}, {place}: {quoted(file)} {problem}. Correct it.")
        if (kind := KINDS.get(label_key(cells["kind"]).removesuffix("s"))) is None:
            raise InputError(
                f"{table.name}, {place}: {quoted(cells['kind'])} is no kind. Use "
                f"{listing(dict.fromkeys(KINDS.values()))}."
            )
        date = cells["date"].removesuffix(" 00:00:00")
        if date.isdecimal() and len(date) == 5:
            raise InputError(f"{table.name}, {place}: {date} is a spreadsheet's number for a date. Write it as a date.")
        found |= {name: Search(name, cells["source"] or name, kind, date, cells["query"]) for name in meant}
    if lacking := [name for name in names if name not in found]:
        raise InputError(f"{table.name}: no row for {listing(lacking)}. Add one for each file of candidates.")
    return list(found.values())


_COLUMNS = {"source": {"database", "source"}, "kind": {"kind", "type"}, "date": {"date"}, "query": {"query", "search"}}


def searches_table(searches: list[Search], records: pd.DataFrame, included: list[str], known: set[str]) -> pd.DataFrame:
    """`known` are the ids of the past inclusions. The files of one source are one row."""
    copies, sources = records[records.role == CANDIDATE], defaultdict(list)
    for search in searches:
        sources[search.source].append(search)
    source_of = copies.file.map({search.file: search.source for search in searches})
    kept = copies.duplicate_of.where(copies.duplicate_of != "", copies.id)
    is_alone, rows = source_of.groupby(kept).transform("nunique") == 1, []
    for source, own in sources.items():
        found, alone = set(kept[source_of == source]), set(kept[(source_of == source) & is_alone])
        told = (
            "; ".join(dict.fromkeys(filter(None, (getattr(s, part) for s in own))))
            for part in ("kind", "date", "query")
        )
        counts = (len(alone), len(found.intersection(included)), len(alone.intersection(included)), len(found & known))
        rows.append((source, *told, int((source_of == source).sum()), *counts))
    names = ["source", "kind", "date", "query", "records", "unique", "included", "unique_included", "known_found"]
    return pd.DataFrame(rows, columns=names)
