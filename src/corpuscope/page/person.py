"""Who is at the page."""

from corpuscope.core.errors import InputError, listing, quoted
from corpuscope.core.report.words import count
from corpuscope.core.spelling import label_key
from corpuscope.journal.event import CONSENSUS, NAME
from corpuscope.journal.fold import State
from corpuscope.screening.ledger.ledger import Ledger


def who(name: str, given: str | None, ledger: Ledger) -> str:
    """The screener's name as the ledger spells it."""
    known = ledger.screeners
    if given is None and (len(known) < 2 or "" in known) and len(ledger.team.names) < 2:
        return known[0] if len(known) == 1 else ""
    if given is None:
        raise InputError(f"{name} has several screeners. Say who you are with --screener: {listing(known)}.")
    spelt = next((n for n in (CONSENSUS, *known) if label_key(n) == label_key(given)), " ".join(given.split()))
    if ledger.team.names and spelt not in (CONSENSUS, *ledger.team.names):
        raise InputError(f"{quoted(given)} is not a screener of {name}. Choose from {listing(ledger.team.names)}.")
    return spelt


def question_for(given: str | None, person: str, ledger: Ledger, state: State) -> dict[str, str] | None:
    """What must be answered before anything is saved."""
    if given is None and person:
        return {"about": "identity", "text": f"Only {person} has read here so far. Are you {person}?"}
    is_new = person not in ("", CONSENSUS) and not any(ledger.mark_of(id, person) for id in ledger.marks)
    if is_new and "" in ledger.screeners and not any(event.person == person for event in state.of(NAME)):
        made = count(sum(bool(ledger.mark_of(id, "")) for id in ledger.marks), "decision")
        return {"about": "unnamed", "text": f"Someone has made {made} here without a name. Was that you, {person}?"}
    return None
