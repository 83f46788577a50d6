"""What became of the candidates, and which past decisions deserve a second look."""

from collections import Counter

import pandas as pd

from corpuscope.screening.findings import Counts, Flow
from corpuscope.screening.ledger.fold import Ledger
from corpuscope.screening.records.collection import CANDIDATE, HISTORY

NO_REASON = "no reason given"


def prisma_counts(records: pd.DataFrame, ranking: pd.DataFrame) -> Counts:
    status, waiting = records.status[records.role == CANDIDATE], ranking[ranking.decision == ""]
    return Counts(
        read=len(status),
        duplicates=int((status == "duplicate").sum()),
        already_screened=int((status == "already screened").sum()) + len(ranking) - len(waiting),
        to_read=int(waiting.screen.sum()),
        set_aside=int((~waiting.screen).sum()),
    )


def prisma_flow(records: pd.DataFrame, ledger: Ledger) -> Flow:
    """A past record that three databases return is one record already screened, and two duplicates."""
    found = records[records.role == CANDIDATE]
    listed = found[found.status == "kept"]
    past = set(found.duplicate_of[found.status == "already screened"]) - set(listed.duplicate_of)
    outcomes, conflicts = ledger.outcomes.values(), len(ledger.conflicts())
    decisions = Counter(mark.decision for mark in outcomes)
    reasons = [" ".join(mark.reason.split()) or NO_REASON for mark in outcomes if mark.decision == "exclude"]
    spelling = {reason.casefold(): reason for reason in sorted(reasons)}
    by_reason = Counter(spelling[reason.casefold()] for reason in reasons)
    return Flow(
        sources=dict(sorted(Counter(found.file).items())),
        duplicates=len(found) - len(listed) - len(past),
        already_screened=len(past),
        unread=len(listed) - len(outcomes),
        excluded=dict(sorted(by_reason.items(), key=lambda item: (item[0] == NO_REASON, -item[1], item[0]))),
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
