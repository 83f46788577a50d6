"""What the report says of several screeners."""

from collections.abc import Mapping
from dataclasses import asdict

import pandas as pd

from corpuscope.core.report.blocks import table
from corpuscope.core.report.parts import Answer, Block
from corpuscope.core.report.words import count, hours, series
from corpuscope.screening.chapter.page import ScreeningPage
from corpuscope.screening.findings import RoundFindings, TeamFacts


def team_reading(facts: RoundFindings, sheets: Mapping[str, str], records_per_hour: float) -> Answer | None:
    """None where the advice for one person holds, since there is no team or nothing more to read."""
    own, decided = [file for key, file in sheets.items() if key.startswith("ranked_for_")], facts.decided
    if not own or (facts.stopping and facts.stopping.may_stop) or decided.unbroken == facts.ranked:
        return None
    detail = "Each sheet hides the others' decisions, which only the whole ranked list shows."
    left = facts.stopping.further_exclusions if facts.stopping else facts.counts.to_read
    each = hours(left * facts.team.per_record / len(own) / records_per_hour)
    time = f"With no further inclusion, that is {each} for each." if facts.stopping else f"Plan on {each} for each."
    detail = f"{time} Or read on the page, with `corpuscope review --screener NAME`. {detail}"
    if decided.unfinished:
        detail = f"The blank rows down to rank {decided.depth:,} come first. {detail}"
    elif facts.counts.to_read and facts.cutoffs.bounded:
        detail = f"The {facts.cutoffs.chosen} cut-off, a forecast, is at rank {facts.cutoffs.rank:,}. {detail}"
    return Answer(
        "What should I read?", f"Each fills in their own sheet from the top: {series(own)}.", detail, "reading"
    )


def agreement_answer(team: TeamFacts, sheets: Mapping[str, str]) -> list[Answer]:
    if not team.read_by_several:
        return []
    conflicts = team.open_conflicts + team.settled_conflicts
    headline = f"On {team.read_by_several - conflicts:,} of {count(team.read_by_several, 'record')} ({_kappa(team)})."
    detail = f"{count(team.settled_conflicts, 'conflict')} settled, and none open."
    if team.open_conflicts:
        detail = (
            f"Settle {count(team.open_conflicts, 'open conflict')} in {sheets['conflicts']}, and add your copy to "
            "--decisions. Until then each counts as a maybe."
        )
    return [Answer("Do the screeners agree?", headline, detail, "screeners")]


def _kappa(team: TeamFacts) -> str:
    if team.kappa is None:
        return "kappa is undefined, as all decisions are the same"
    return f"{'mean pairwise ' if len(team.pairs) > 1 else ''}Cohen's kappa {team.kappa:.2f}"


def team_blocks(page: ScreeningPage) -> list[Block]:
    pairs = pd.DataFrame(map(asdict, page.facts.team.pairs))
    kappa = (
        "Agreement on the decisions that were made blind, over include, exclude and maybe. Kappa is "
        "0 for chance and 1 for "
        "full agreement. It describes the records that were read, which are richer in inclusions than the rest."
    )
    shown = ["rank", "id", "title", "decision", "screener", "reason", "note", "round"]
    decided = page.frame("ledger")
    decided = decided[~decided.id.isin(page.frame("ranked").id)]  # or a screener would see what a colleague chose
    return [
        *table(pairs, kappa, name="agreement"),
        *page.table("conflicts", "Open conflicts. Each counts as a maybe."),
        *table(
            decided[shown], "Each decision on a finished record.", name="ledger", link=page.link("ledger.csv"), most=30
        ),
        *page.table("unplaced", "Decisions that do not count now, and why."),
        *(page.files("journal.csv") if len(decided) else []),
    ]


def team_methods(facts: RoundFindings) -> list[str]:
    """It claims blinding only where every sheet was blind from the start."""
    team = facts.team
    people = sum(map(bool, team.decisions.values()))
    if people < 2:
        return ["One screener made the decisions."]
    blind = ", each on a list that hid the others' decisions" if team.declared else ""
    if not team.read_by_several:
        return [f"A team of {people} screeners shared the records{blind}, and each record was read by one of them."]
    conflicts = team.open_conflicts + team.settled_conflicts
    sentence = (
        f"A team of {people} screeners took part{blind}; "
        f"{team.read_by_several:,} of the records were read by at "
        f"least two, who disagreed on {conflicts:,} ({_kappa(team)})."
    )
    settled = f"Of these conflicts, {team.settled_conflicts:,} were settled"
    settled += f", and {team.open_conflicts:,} remained open and counted as maybe." if team.open_conflicts else "."
    return [sentence, settled if conflicts else ""]
