"""The ranked list as the screeners see it."""

import json
from collections.abc import Sequence

import pandas as pd

from corpuscope.journal.event import CONSENSUS, UNNAMED
from corpuscope.screening.ledger import marks
from corpuscope.screening.ledger.ledger import Ledger
from corpuscope.screening.ledger.marks import Mark
from corpuscope.screening.sheets import columns
from corpuscope.screening.sheets.stamp import Stamp

OURS = {*columns.RANKED, *columns.ENTERED, *columns.CARRIED, columns.TWIN, columns.ASREVIEW, columns.RETRACTED}


def whole_list(ranked: pd.DataFrame, ledger: Ledger) -> pd.DataFrame:
    """With the team's decisions. Where several people's stand behind one, `votes` carries them all."""
    listed = [ledger.marks.get(id, []) for id in ranked.id]
    alone = ledger.screeners[0] if len(ledger.screeners) == 1 else ""
    table = _with_marks(ranked, [marks.outcome(each) if each else None for each in listed], ledger, alone)
    if any(len(each) > 1 for each in listed):
        table[columns.VOTES] = [marks.packed(each) if len(each) > 1 else "" for each in listed]
    return table.join(own_columns(ranked.id, ledger))


def blind_list(ranked: pd.DataFrame, ledger: Ledger, screener: str) -> pd.DataFrame:
    """With one screener's entries. It has no probabilities, since those have learned the others' decisions."""
    table = _with_marks(ranked, [ledger.mark_of(id, screener) for id in ranked.id], ledger, screener)
    return table.drop(columns="probability").join(own_columns(ranked.id, ledger, screener))


def conflict_list(ranked: pd.DataFrame, ledger: Ledger) -> pd.DataFrame:
    """The open conflicts, and then all that has been settled, so that one file holds it all."""
    settled = [id for id in ledger.order if id and marks.settlement(ledger.marks.get(id, ()))]
    rows = ranked.set_index("id", drop=False).loc[ledger.conflicts() + settled].reset_index(drop=True)
    table = _with_marks(rows, [ledger.mark_of(id, CONSENSUS) for id in rows.id], ledger, CONSENSUS)
    for name in ledger.screeners:
        table[columns.BY + (name or UNNAMED)] = [_in_words(ledger.mark_of(id, name)) for id in rows.id]
    return table.drop(columns=["rank", "probability", "screen", columns.LIST_VERSION])


def _in_words(mark: Mark | None) -> str:
    return "\n".join(filter(None, [mark.decision, mark.reason, mark.note])) if mark else ""


def _with_marks(ranked: pd.DataFrame, shown: Sequence[Mark | None], ledger: Ledger, screener: str) -> pd.DataFrame:
    filled = [mark or Mark(None, screener, round=ledger.round) for mark in shown]
    flagged = [columns.RETRACTED] * bool((ranked.retracted != "").any())
    return ranked[[*columns.RANKED, columns.LIST_VERSION, columns.TWIN, *flagged]].assign(
        decision=[mark.decision or "" for mark in filled],
        **{name: [getattr(mark, name) for mark in filled] for name in (*columns.ENTERED, "round")},
        stamp=[str(Stamp.of(ledger.round, mark, ledger.sheet)) for mark in shown],
    )


def own_columns(ids: pd.Series, ledger: Ledger, screener: str | None = None) -> pd.DataFrame:
    """Those that one screener added, or else everyone's."""
    table = {}
    for name, by_screener in ledger.added.items():
        own = [cells for who, cells in by_screener.items() if screener in (None, who)]
        if own or not by_screener:
            heading = f"{name} (own)" if name in OURS else name
            table[heading] = [marks.joined(cells.get(id, "") for cells in own) for id in ids]
    return pd.DataFrame(table, index=ids.index, dtype="str")


def twin_marks(ranked: pd.DataFrame, possible: pd.DataFrame) -> list[str]:
    """For each row of the list, the records that it may repeat."""
    rank_of, found = dict(zip(ranked.id, ranked["rank"], strict=True)), dict[str, list[str]]()
    for id, other, reason in zip(possible.id, possible.other_id, possible.reason, strict=True):
        for one, twin in ((id, other), (other, id)):
            place = f"rank {rank_of[twin]}" if twin in rank_of else "in the history"
            found.setdefault(one, []).append(f"{twin} ({place}): {reason}")
    return [marks.SEPARATOR.join(found.get(id, ())) for id in ranked.id]


def original_fields(fields: pd.Series) -> pd.DataFrame:
    """Every field of the exports, as `source:NAME`. Repeated fields are joined with semicolons."""
    rows = []
    for written in fields:
        row: dict[str, list[str]] = {}
        for name, value in json.loads(written):
            row.setdefault(f"source:{name}", []).append(value)
        rows.append({name: "; ".join(filter(None, values)) for name, values in row.items()})
    return pd.DataFrame(rows, index=fields.index).fillna("")
