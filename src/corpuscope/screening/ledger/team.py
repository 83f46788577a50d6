"""Several screeners: who reads which record, and how well they agree."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

import pandas as pd

from corpuscope.journal.event import UNNAMED
from corpuscope.screening.findings import PairAgreement, TeamFacts
from corpuscope.screening.ledger import marks
from corpuscope.screening.ledger.ledger import Ledger


def shares(ledger: Ledger, ranked: Sequence[str]) -> dict[str, list[str]]:
    """The rows of each named screener's sheet.

    Unfinished records are dealt in turn from the top, anew in each round, so that the team moves down the list
    together even if one person is faster.
    """
    names = [name for name in ledger.screeners if name]
    if not ledger.team.has_shares:
        return {name: list(ranked) for name in names}
    dealt: dict[str, list[str]] = {name: [] for name in names}
    load = Counter[str]()
    for id in ranked:
        listed = ledger.marks.get(id, ())
        free = [name for name in names if name not in {mark.screener for mark in marks.votes(listed)}]
        chosen = sorted(free, key=lambda name: load[name])[: ledger.readers_needed(id)]
        load.update(chosen)
        for name in names:
            if (
                name in chosen
                or ledger.mark_of(id, name)
                or any(id in own.get(name, ()) for own in ledger.added.values())
            ):
                dealt[name].append(id)
    return dealt


def cohen_kappa(pairs: Sequence[tuple[str, str]]) -> float | None:
    """None where both always gave one and the same decision, which chance explains as well."""
    first, second = (Counter(side) for side in zip(*pairs, strict=True))
    chance = sum(first[decision] * second[decision] for decision in first) / len(pairs) ** 2
    observed = sum(a == b for a, b in pairs) / len(pairs)
    return (observed - chance) / (1 - chance) if chance < 1 else None


def team_facts(ledger: Ledger) -> TeamFacts:
    """Agreement is on the decisions that were made blind."""
    cast = [{mark.screener: str(mark.decision) for mark in marks.votes(listed)} for listed in ledger.marks.values()]
    pairs = []
    for one, other in combinations(ledger.screeners, 2):
        if both := [(by[one], by[other]) for by in ledger.blind.values() if one in by and other in by]:
            agreed = sum(a == b for a, b in both)
            pairs.append(PairAgreement(one or UNNAMED, other or UNNAMED, len(both), agreed, cohen_kappa(both)))
    defined = [(pair.kappa, pair.records) for pair in pairs if pair.kappa is not None]
    return TeamFacts(
        decisions={name or UNNAMED: sum(name in by for by in cast) for name in ledger.screeners},
        declared=bool(ledger.team.names),
        per_record=ledger.team.per_record,
        read_by_several=sum(len(by) > 1 for by in cast),
        open_conflicts=len(ledger.conflicts()),
        settled_conflicts=len(ledger.conflicts(settled=True)),
        kappa=sum(kappa * size for kappa, size in defined) / sum(size for _, size in defined) if defined else None,
        pairs=pairs,
    )


def ledger_table(ledger: Ledger, ranked: pd.DataFrame) -> pd.DataFrame:
    """`ranked` is the list, with its titles and DOIs. The last two columns let the table be passed back."""
    top = ranked.head(len(ledger.order))
    rows = [
        (id, title, doi, mark.decision, mark.screener, mark.reason, mark.note, mark.round, rank, version)
        for id, title, doi, rank, version in zip(top.id, top.title, top.doi, top["rank"], top.list_version, strict=True)
        for listed in [ledger.marks.get(id, [])]
        for mark in [*marks.votes(listed), *filter(None, [marks.settlement(listed)])]
    ]
    names = ["id", "title", "doi", "decision", "screener", "reason", "note", "round", "rank", "list_version"]
    return pd.DataFrame(rows, columns=names)


def conflicts_table(ledger: Ledger, ranked: pd.DataFrame) -> pd.DataFrame:
    """The open ones."""
    table = ranked.loc[ranked.id.isin(ledger.conflicts()), ["id", "title"]]
    for name in ledger.screeners:
        heading = f"{name} (screener)" if name.casefold() in ("id", "title", "decision") else name or UNNAMED
        table[heading] = [(mark and mark.decision) or "" for mark in (ledger.mark_of(id, name) for id in table.id)]
    return table
