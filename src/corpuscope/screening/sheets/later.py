"""The sheets of full text and of coding: one for all, a blind one for each of a team, and one of conflicts."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import pandas as pd

from corpuscope.core.write.csv_table import csv_text
from corpuscope.core.write.workbook import entry_workbook
from corpuscope.journal.event import CONSENSUS, UNNAMED
from corpuscope.journal.writing import slug
from corpuscope.screening.ledger import marks
from corpuscope.screening.ledger.ledger import FULL_TEXT, STUDY, Ledger
from corpuscope.screening.ledger.marks import Mark
from corpuscope.screening.ledger.team import shares
from corpuscope.screening.sheets import columns
from corpuscope.screening.sheets.stamp import Stamp
from corpuscope.screening.stages.review import Review
from corpuscope.screening.stages.rules import NO_CODE, Rules

PASS_BACK = (
    "Save a copy, and pass it to the next run with --decisions. Leave `stamp`, `votes` and `issued` as they are."
)
ABOUT = {
    "full_text": "Decide each report in the yellow column, and give an exclusion one reason. Reports with the same "
    "`study` count as one study.",
    "coding": f"Give each paper its codes in the yellow columns, with a semicolon between them, or `{NO_CODE}`. A "
    "suggestion counts only once you have entered it there.",
}
WIDTHS = {"title": 50, "abstract": 90, "doi": 24, "reason": 26, "note": 30, STUDY: 18, "full_text": 14}
Table = Callable[[list[str], str | None], pd.DataFrame]  # of these records, for one person or else for all


def later_sheets(
    records: pd.DataFrame, review: Review, rules: Rules, suggested: pd.DataFrame, notice: str
) -> dict[str, bytes]:
    by_id, files = records.set_index("id", drop=False), dict[str, bytes]()
    reasons = {"reason": rules.reasons(FULL_TEXT)} if rules.reasons(FULL_TEXT) else {}
    stages: list[tuple[str, list[str], list[Ledger], Table, dict[str, Sequence[str]]]] = [
        (
            "full_text",
            review.sought,
            [review.full_text],
            lambda ids, who: _full_text(by_id.loc[ids], review, who),
            {"full_text": marks.CHOICES[FULL_TEXT], **reasons},
        ),
        (
            "coding",
            review.included,
            list(review.coding.values()),
            lambda ids, who: _coding(by_id.loc[ids], review, suggested, who),
            {column: [*codes, NO_CODE] for column, codes in rules.codes.items()},
        ),
    ]
    for name, ids, ledgers, table, choices in (stage for stage in stages if stage[2]):
        files[f"{name}.csv"] = csv_text(table(ids, None)).encode()
        for stem, own, who in _editions(name, ids, ledgers, review.screening):
            shown = table(own, who)
            for person in ledgers[0].screeners if who == CONSENSUS else ():
                shown[columns.BY + (person or UNNAMED)] = [_in_words(ledgers, id, person) for id in own]
            files[f"{stem}.xlsx"] = entry_workbook(
                shown,
                sheet_name=name.replace("_", " ").capitalize(),
                choices=choices,
                instructions=[notice, ABOUT[name], PASS_BACK],
                widths=dict.fromkeys(shown, 22) | {"id": 12} | WIDTHS,
                row_height=45,
                only_choices=name == "full_text",
                whole=["title", "abstract"],
                typed=[*columns.ENTERED, STUDY],
            )
    return files


def _editions(
    name: str, ids: list[str], ledgers: list[Ledger], screening: Ledger
) -> Iterator[tuple[str, list[str], str | None]]:
    yield name, ids, None
    if len(screening.team.names) > 1 and ids:
        yield from ((f"{name}_for_{slug(who)}", own, who) for who, own in shares(ledgers[0], ids).items())
    if disputed := [id for settled in (False, True) for ledger in ledgers for id in ledger.conflicts(settled=settled)]:
        yield f"{name}_conflicts", list(dict.fromkeys(disputed)), CONSENSUS


def _in_words(ledgers: list[Ledger], id: str, person: str) -> str:
    found = filter(None, (ledger.mark_of(id, person) for ledger in ledgers))
    return "\n".join(part for mark in found for part in (mark.decision, mark.reason, mark.note) if part)


def _behind(ledger: Ledger, id: str, who: str | None) -> list[Mark]:
    return [mark for mark in ledger.marks.get(id, ()) if who in (None, mark.screener)]


def _shown(ledger: Ledger, id: str, who: str | None) -> Mark:
    """An open conflict shows as no decision."""
    if not (listed := _behind(ledger, id, who)):
        return Mark(None, who if who is not None else "".join(ledger.screeners[:1] * (len(ledger.screeners) == 1)))
    return (
        replace(marks.outcome(listed), decision=None) if who is None and ledger.is_open(id) else marks.outcome(listed)
    )


def _issued(ledgers: dict[str, Ledger], id: str, who: str | None) -> str:
    behind = {name: (ledger, listed) for name, ledger in ledgers.items() if (listed := _behind(ledger, id, who))}
    cells = {
        name: [_shown(ledger, id, who).decision or "", marks.packed(listed)]
        for name, (ledger, listed) in behind.items()
    }
    return json.dumps(cells, ensure_ascii=False) if cells else ""


def _full_text(rows: pd.DataFrame, review: Review, who: str | None) -> pd.DataFrame:
    ledger, ids = review.full_text, rows.id.tolist()
    shown, behind = [_shown(ledger, id, who) for id in ids], [_behind(ledger, id, who) for id in ids]
    return rows[["id", "title", "doi"]].assign(
        full_text=[mark.decision or "" for mark in shown],
        reason=[mark.reason for mark in shown],
        study=list(map(review.study_of, ids)),
        note=[mark.note for mark in shown],
        screener=[mark.screener for mark in shown],
        **{name: rows[name] for name in ("pmid", "authors", "year", "journal", "retracted")},
        round=[mark.round if listed else ledger.round for mark, listed in zip(shown, behind, strict=True)],
        stamp=[str(Stamp.of(ledger.round, mark, ledger.sheet)) for mark in shown],
        votes=[marks.packed(listed) if len(listed) > 1 else "" for listed in behind],
        issued=[_issued({STUDY: review.studies}, id, None) for id in ids],
    )


def _coding(rows: pd.DataFrame, review: Review, suggested: pd.DataFrame, who: str | None) -> pd.DataFrame:
    table, ids, first = rows[["id", "title", "abstract"]].copy(), rows.id.tolist(), next(iter(review.coding.values()))
    for column, ledger in review.coding.items():
        table[column] = [_shown(ledger, id, who).decision or "" for id in ids]
        table[columns.SUGGESTED + column] = suggested.set_index("id")[column].reindex(ids).to_numpy()
    return table.assign(
        screener=[_shown(first, id, who).screener for id in ids],
        **{name: rows[name] for name in ("doi", "pmid", "year")},
        stamp=str(Stamp(first.round, sheet=first.sheet)),
        issued=[_issued(review.coding, id, who) for id in ids],
    )
