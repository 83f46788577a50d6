"""Next year's history: the past records, this year's decisions, and what was left unread."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

import pandas as pd

from corpuscope.screening.duplicates.groups import find_duplicates
from corpuscope.screening.duplicates.regrouping import COPIES, DISTINCT
from corpuscope.screening.duplicates.retractions import RETRACTED
from corpuscope.screening.ledger import marks
from corpuscope.screening.ledger.marks import Mark
from corpuscope.screening.records.collection import CANDIDATE, HISTORY, UNREAD
from corpuscope.screening.records.model import PARTS, Record
from corpuscope.screening.sheets import columns
from corpuscope.screening.stages.own_columns import beside, filed
from corpuscope.screening.stages.review import Review

RECORD = ["id", "title", *columns.CITATION]


def next_history(records: pd.DataFrame, review: Review, added: dict[str, str]) -> pd.DataFrame:
    """One row for each distinct record. A background search is nobody's decision, and is left out.

    The keys of a record's copies go with it, so that none of them comes back, however little it holds to be
    recognised by. So do those of the records that someone ruled to be different.
    """
    outcomes = review.screening.finished
    rows = records if (is_ours := records.role.isin([HISTORY, CANDIDATE])).all() else records[is_ours]
    kept_as = {id: kept or id for id, kept in _cells(rows, "id", "duplicate_of")}

    kept_as |= _seen_again(rows)

    keys: dict[str, dict[str, set[str]]] = {name: defaultdict(set) for name in (COPIES, DISTINCT)}
    for id, key, copies, distinct in _cells(rows, "id", "key", COPIES, DISTINCT):
        keys[COPIES][kept_as[id]] |= {key, *copies.split()}
        keys[DISTINCT][kept_as[id]] |= set(distinct.split())

    kept = set(kept_as.values())
    rows = rows if all(is_kept := [id in kept for id in rows.id.tolist()]) else rows[is_kept]
    final = [
        outcomes.get(id) or _past(votes, included) for id, votes, included in _cells(rows, "id", "votes", "included")
    ]
    table = rows[RECORD].assign(decision=[mark.decision or UNREAD for mark in final])
    table = table.assign(**{name: [getattr(mark, name) for mark in final] for name in ("screener", "reason", "note")})
    own = filed(records, rows, review, added).assign(
        retracted=(rows.retracted == RETRACTED).map({True: "yes", False: ""})
    )
    table = beside(table, own[[name for name in own if name in review.coding or (own[name] != "").any()]])
    listed = {name: [" ".join(sorted(by_id[id])) for id in rows.id.tolist()] for name, by_id in keys.items()}
    return table.assign(**listed).loc[rows.role.sort_values(ascending=False, kind="stable").index]


def _cells(rows: pd.DataFrame, *names: str) -> Iterator[tuple[Any, ...]]:
    return zip(*(rows[name].tolist() for name in names), strict=True)


@cache
def _past(votes: str, included: object) -> Mark:
    if pd.isna(included):
        return Mark(None)
    return marks.outcome([Mark(*vote) for vote in json.loads(votes)] or [Mark("include" if included else "exclude")])


def _seen_again(rows: pd.DataFrame) -> dict[str, str]:
    """For each unread past record that has come up again, or twice, the id of the record that stands for it."""
    if not (rows.status == UNREAD).any():
        return {}
    rows = rows.sort_values("status", key=lambda status: status == UNREAD, kind="stable")
    ids, unread = rows.id.tolist(), (rows.status == UNREAD).tolist()
    kept = [other or id for id, other in zip(ids, rows.duplicate_of, strict=True)]
    found = find_duplicates([Record("", [], **parts) for parts in rows[list(PARTS)].to_dict("records")])
    first = {position: group[0][0] for group in found for position, _ in group}
    holder: dict[str, int] = {}
    again = {}
    for position, (key, copies, distinct) in enumerate(zip(rows.key, rows[COPIES], rows[DISTINCT], strict=True)):
        same = min(holder.setdefault(each, position) for each in (key, *copies.split()))
        other = same if same < position or distinct else first.get(position, position)
        if unread[position] and other < position:
            again[ids[position]] = kept[position] = kept[other]
    return again
