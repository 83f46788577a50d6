"""What the report says beyond titles and abstracts. A review that stops there gets none of it."""

from collections import Counter
from collections.abc import Iterator, Mapping

import pandas as pd

from corpuscope.core.errors import quoted
from corpuscope.core.report.blocks import table
from corpuscope.core.report.parts import Answer, Section, text
from corpuscope.core.report.words import count, series
from corpuscope.screening.chapter.page import ScreeningPage
from corpuscope.screening.stages.rules import FEWEST_CODED

TRUSTED = 0.8  # F1


def retraction_answer(page: ScreeningPage) -> list[Answer]:
    if not (titles := page.whole.retracted):
        return []
    detail = (
        f"{series([quoted(title, 150) for title in titles], 10)}. The column `retracted` of the database marks them."
    )
    return [Answer("Has an inclusion been retracted?", f"Yes: {count(len(titles), 'paper')}.", detail, "counts")]


def later_answers(page: ScreeningPage) -> Iterator[Answer]:
    whole, sheets = page.whole, page.sheet_names
    if whole.has_full_text:
        waiting = whole.main.awaiting + whole.other.awaiting
        held = (
            f"The database holds {count(whole.previous_reports + whole.new_reports, 'report')} of "
            f"{whole.total_studies:,} studies"
        )
        detail = f"{held}, and {whole.new_reports:,} of the reports are new."
        if whole.open_conflicts:
            detail += f" Settle {count(whole.open_conflicts, 'conflict')} in {sheets['full_text_conflicts']}."
        headline = "All are decided." if whole.main.sought + whole.other.sought else "No record has got that far yet."
        if waiting:
            headline = f"Decide {count(waiting, 'report')} in {_sheet_for(sheets, 'full_text')}, or on the page."
        yield Answer("What about the full texts?", headline, detail, "database")
    if page.coding:
        headline = (
            f"Code {count(whole.to_code, 'inclusion')} in {_sheet_for(sheets, 'coding')}, or on the page."
            if whole.to_code
            else "Nothing."
        )
        yield Answer("What is left to code?", headline, " ".join(_trust(page)), "coding")
    if whole.searches and (known := whole.known + whole.previous_reports):
        headline = f"It returned {whole.known_found:,} of {count(known, 'known paper')}."
        missed = f"It missed {series([quoted(title, 80) for title in whole.known_missed[:3]])}" + " and more" * (
            known - whole.known_found > 3
        )
        detail = "That is a fair test only if the search covers their years. " + f"{missed}." * bool(whole.known_missed)
        yield Answer("How good was the search?", headline, detail.strip(), "searches")


def _sheet_for(sheets: Mapping[str, str], stage: str) -> str:
    """A team must use its blind sheets, since the common one shows everyone's decisions."""
    return series([name for key, name in sheets.items() if key.startswith(f"{stage}_for_")] or [sheets[stage]])


def _trust(page: ScreeningPage) -> Iterator[str]:
    quality = page.frame("code_quality")
    for facts in page.coding:
        if facts.micro_f1 is None:
            yield (
                f"Suggestions for {facts.column} start once {FEWEST_CODED} papers are coded, and {facts.papers:,} are."
            )
            continue
        weak = quality[(quality.column == facts.column) & (quality.f1 < TRUSTED)].sort_values("f1").code.tolist()
        yield (
            f"On {facts.papers:,} coded papers, the suggestions for {facts.column} score {facts.micro_f1:.2f} "
            "(F1, where 1 is always right)."
        )
        yield from [f"Check {series(weak, 3)} with most care."] * bool(weak)


def later_sections(page: ScreeningPage) -> Iterator[Section]:
    whole, sheets = page.whole, page.sheet_names
    if whole.has_full_text or page.coding:
        files = [file for key, file in sheets.items() if key.startswith(("full_text", "database"))]
        yield Section("database", "Full text and the database", [*page.files(*files), *page.figures("prisma")])
    if page.coding:
        trust = (
            "How the suggestions did on coded papers that they had not seen. Precision is the share of a code's "
            "suggestions that were right, and recall the share of its papers that got it."
        )
        yield Section(
            "coding",
            "Coding",
            [
                *page.files(*(file for key, file in sheets.items() if key.startswith("coding"))),
                *page.table("code_quality", trust),
                *page.table("code_suspects", "Codings that look wrong, the most doubtful first.", most=30),
            ],
        )
    if whole.searches:
        worth = "What each source found. Unique records are those that no other source found."
        missed = table(
            pd.DataFrame({"title": whole.known_missed}), "Known papers that no search returned.", name="missed"
        )
        yield Section("searches", "The searches", page.table("searches", worth) + (missed or text()))


def search_methods(page: ScreeningPage) -> list[str]:
    whole = page.whole
    sources = list(dict.fromkeys(s.source + f" (on {s.date})" * bool(s.date) for s in whole.searches))
    known = whole.known + whole.previous_reports
    returned = [f"The search returned {whole.known_found:,} of {count(known, 'known paper')}."] * bool(known)
    return [f"We searched {series(sources, 50)}.", *returned] if sources else []


def later_methods(page: ScreeningPage) -> Iterator[str]:
    whole, arms = page.whole, (page.whole.main, page.whole.other)
    if whole.has_full_text and any(arm.sought for arm in arms):
        reasons = sum((Counter(arm.excluded_at_full_text) for arm in arms), Counter[str]())
        why = f" ({'; '.join(f'{reason}: {n:,}' for reason, n in reasons.items())})" * bool(reasons)
        agreed = "" if whole.kappa is None else f" Cohen's kappa at this stage was {whole.kappa:.2f}."
        yield (
            f"Of the {count(sum(arm.sought for arm in arms), 'report')} sought, "
            f"{sum(arm.not_retrieved for arm in arms):,} "
            f"could not be retrieved and {sum(arm.awaiting for arm in arms):,} await assessment. We assessed "
            f"{sum(arm.assessed for arm in arms):,} in full, and excluded {reasons.total():,}{why}.{agreed} The review "
            f"gained {count(whole.new_reports, 'report')} of {whole.new_studies:,} new studies, and now has "
            f"{whole.total_studies:,}."
        )
    if page.coding and whole.to_code < whole.new_reports:
        helped = any(facts.micro_f1 is not None for facts in page.coding)
        how = ", confirming or changing the suggestions of a classifier trained on earlier codings" * helped
        yield f"We coded inclusions by {series([facts.column for facts in page.coding], 20)}{how}."
