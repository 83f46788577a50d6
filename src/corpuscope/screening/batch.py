"""The decisions that a curator has entered in copies of the ranked sheet."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from corpuscope.errors import InputError, quoted
from corpuscope.read.records.decisions import parse_decision
from corpuscope.read.source import open_all
from corpuscope.read.tables import read_table
from corpuscope.read.tables.table import Table, cell_text
from corpuscope.spreadsheet_text import comparable, unguard

COLUMNS = ("rank", "id", "title", "decision")


def read_batch(paths: Sequence[Path], candidates: pd.DataFrame) -> tuple[dict[str, bool], list[str]]:
    """Decisions by id in reading order, which is the order of the files and then of the ranks; and notes."""
    by_title = defaultdict(list)
    for id, title in zip(candidates.id, candidates.title, strict=True):
        by_title[comparable(title)].append(id)
    decisions: dict[str, bool] = {}
    notes = []
    for source in open_all(list(paths)):
        table, waiting, passed_over = read_table(source, COLUMNS), 0, 0
        for where, row in _in_rank_order(table):
            decision = parse_decision(row["decision"], where)
            if decision is None:
                waiting += 1
                continue
            passed_over, id = waiting, _identify(row, by_title, where)
            if decisions.setdefault(id, decision) != decision:
                raise InputError(f"{where}: both included and excluded in the decisions. Correct one of them.")
        if passed_over:
            notes.append(
                f"{table.name}: {passed_over:,} records above the last decision have none. The stopping test "
                "assumes reading from the top, so it is not applied until they are decided."
            )
    if paths and not decisions:
        raise InputError(f"{paths[0].name}: the `decision` column is empty. Enter decisions and save the file.")
    return decisions, notes


def _in_rank_order(table: Table) -> list[tuple[str, dict[str, str]]]:
    """People sort and filter their sheet, so the rank column says what came first."""
    columns, rows = {name: table.find(name) for name in COLUMNS}, []
    for place, cells in table.rows:
        row = {name: unguard(cell_text(cells.get(column))) for name, column in columns.items()}
        where = f"{table.name}, {place} ({quoted(row['title'], 40)})"
        if not row["rank"].isdecimal():
            raise InputError(f"{where}: the rank {quoted(row['rank'])} is not a whole number. Restore it.")
        rows.append((where, row))
    return sorted(rows, key=lambda entry: int(entry[1]["rank"]))


def _identify(row: dict[str, str], by_title: dict[str, list[str]], where: str) -> str:
    """The title must agree, since a spreadsheet may have turned the id `007` into 7."""
    ids = by_title.get(comparable(row["title"]), [])
    if row["id"] in ids or len(ids) == 1:
        return row["id"] if row["id"] in ids else ids[0]
    raise InputError(f"{where}: no single candidate has this id and title. Use a sheet ranked from these files.")
