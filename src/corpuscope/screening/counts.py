"""What became of the candidates, and which past decisions deserve a second look."""

from collections import Counter
from collections.abc import Iterable

import pandas as pd

from corpuscope.screening.findings import Counts, Flow
from corpuscope.screening.ledger.ledger import Ledger
from corpuscope.screening.ledger.marks import Mark
from corpuscope.screening.records.collection import CANDIDATE, HISTORY

NO_REASON = "no reason given"


def prisma_counts(records: pd.DataFrame, ranking: pd.DataFrame, ledger: Ledger) -> Counts:
    status, waiting = records.status[records.role == CANDIDATE], ranking[~ranking.id.isin(ledger.finished)]
    return Counts(
        read=len(status),
        duplicates=int((status == "duplicate").sum()),
        already_screened=int((status == "already screened").sum()) + len(ranking) - len(waiting),
        to_read=int(waiting.screen.sum()),
        set_aside=int((~waiting.screen).sum()),
    )


def by_reason(excluded: Iterable[Mark]) -> dict[str, int]:
    reasons = [" ".join(mark.reason.split()) or NO_REASON for mark in excluded]
    spelling = {reason.casefold(): reason for reason in sorted(reasons)}
    counted = Counter(spelling[reason.casefold()] for reason in reasons)
    return dict(sorted(counted.items(), key=lambda item: (item[0] == NO_REASON, -item[1], item[0])))


def prisma_flow(records: pd.DataFrame, ledger: Ledger, only: set[str] | None = None) -> Flow:
    """A past record that three databases return is one record already screened, and two duplicates."""
    found = records[records.role == CANDIDATE]
    found = found if only is None else found[found.id.isin(only) | found.duplicate_of.isin(only)]
    listed, past = set(found.id[found.status == "kept"]), set(found.duplicate_of[found.status == "already screened"])
    outcomes = [mark for id, mark in ledger.finished.items() if id in listed]
    decisions, begun = Counter(mark.decision for mark in outcomes), len(listed & ledger.outcomes.keys())
    conflicts = len(listed.intersection(ledger.conflicts(), ledger.finished))
    return Flow(
        sources=dict(sorted(Counter(found.file).items())),
        duplicates=len(found) - len(listed) - len(past),
        already_screened=len(past),
        unread=len(listed) - begun,
        unfinished=begun - len(outcomes),
        excluded=by_reason(mark for mark in outcomes if mark.decision == "exclude"),
        included=decisions["include"],
        maybe=decisions["maybe"] - conflicts,
        open_conflicts=conflicts,
    )


def prisma_table(flow: Flow) -> pd.DataFrame:
    """The rows that are `part_of` one step add up to it. So do the sources."""
    rows = [
        ("identified", flow.identified, ""),
        *((f"identified in {name}", records, "sources") for name, records in flow.sources.items()),
        ("duplicates", flow.duplicates, "identified"),
        ("already screened", flow.already_screened, "identified"),
        ("left unread", flow.unread, "identified"),
        *[("awaiting a screener", flow.unfinished, "identified")] * bool(flow.unfinished),
        ("screened", flow.screened, "identified"),
        ("excluded", sum(flow.excluded.values()), "screened"),
        *((f"excluded: {reason}", records, "excluded") for reason, records in flow.excluded.items()),
        ("sought for retrieval", flow.sought, "screened"),
        ("included", flow.included, "sought for retrieval"),
        ("maybe", flow.maybe, "sought for retrieval"),
        ("open conflicts", flow.open_conflicts, "sought for retrieval"),
    ]
    return pd.DataFrame(rows, columns=["step", "records", "part_of"])


def second_look(past: pd.DataFrame) -> pd.DataFrame:
    """Past decisions, those least like the others first. `past` has an out-of-fold `probability`."""
    past = past[past.role == HISTORY]
    included = past.included.to_numpy(dtype=bool)
    table = past[["id", "title", "year", "probability"]].assign(
        decision=["include" if value else "exclude" for value in included],
        score=(1 - past.probability).where(included, past.probability),
    )
    table = table.sort_values("score", ascending=False, kind="stable", ignore_index=True)
    table.insert(0, "rank", table.index + 1)
    return table
