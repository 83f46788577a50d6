"""Records that join the list after the reading has begun.

Earlier decisions are no draws from a list that has them. If they are read first, the rest is the old list again, and
the earlier evidence counts. The other way is to start the test afresh. The choice rests only on what was known when
they joined, so later looks cannot change it.
"""

from dataclasses import replace

import numpy as np

from corpuscope.screening.ledger.ledger import Ledger
from corpuscope.screening.stopping.hypergeometric import further_exclusions_needed


def are_read_first(decisions: np.ndarray, start: int, total: int, late: int, recall: float, confidence: float) -> bool:
    """Whether that needs no more reading than a new start. `total` counts the late records too."""
    going_on = further_exclusions_needed(decisions, total - late, recall, confidence, start)
    return late + going_on <= further_exclusions_needed(decisions, total, recall, confidence, len(decisions))


def with_late_records(ledger: Ledger, total: int, recall: float, confidence: float) -> Ledger:
    """With `late` and `earlier` settled."""
    read = list(ledger.decisions)
    ends = {ledger.versions[id]: place for place, id in enumerate(read, start=1) if id in ledger.versions}
    late, restart = dict.fromkeys(ledger.late), 0
    for version, end in sorted(ends.items(), key=lambda pair: pair[1]):
        before = set(read[:end])
        joined = [id for id in ledger.joined.get(version, ()) if id not in before]
        decisions = np.array([ledger.decisions[id] for id in read[:end]], bool)
        if version not in ledger.joined:
            restart = end
        elif joined and (
            late.keys() >= set(joined) or are_read_first(decisions, restart, total, len(joined), recall, confidence)
        ):
            late |= dict.fromkeys(joined)
        elif joined:
            late, restart = {id: None for id in ledger.late if id in ledger.decisions}, end
    earlier = {id: ledger.versions.get(id, "earlier") for id in read[:restart]}
    return replace(ledger, late=list(late), earlier=earlier)
