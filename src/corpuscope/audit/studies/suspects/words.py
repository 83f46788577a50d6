from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.studies.suspects import Reviewed, SuspectFindings
from corpuscope.core.errors import listing
from corpuscope.core.report.parts import CANNOT_TELL, Answer, Part, Section, text
from corpuscope.core.report.words import count, series, share

QUESTION = "Which labels are wrong?"
FIRST_REVIEW = 100  # rows; about an hour's reading
MAIN_PAIR, FEW_SUSPECTS = 0.33, 15  # a pair of labels is a finding from this share of at least this many suspects


def _after_review(done: Reviewed) -> str:
    wrong = f"{done.wrong:,} ({share(done.wrong / done.checked)})"
    found = f"Of the {count(done.checked, 'label')} that you checked, {wrong} turned out wrong."
    if done.wrong == done.checked:
        return f"{found} Also enter the labels that are right, and the next report can say whether reading on pays."
    if done.share_low is None:
        return f"{found} That is too few to say whether reading on pays."
    verdict = {
        True: "so reading on should still pay",
        False: "so reading on will find few",
        None: "which leaves open whether reading on pays",
    }
    return (
        f"{found} Among the {done.last:,} least doubtful of them the share was {share(done.share_low or 0)} to "
        f"{share(done.share_high or 0)} (90% interval), {verdict[done.pays]}."
    )


def _slips(found: SuspectFindings, page: AuditPage) -> str:
    sizes = page.evidence.table("labels").set_index("label").rows
    slips = [
        f"{slip} for {meant} ({count(sizes[slip], 'row')})" for slip, meant in found.misspelt.items() if sizes[slip]
    ]
    return f"Probably misspelt, and first among the suspects: {series(slips, 5)}." if slips else ""


def _unjudged(found: SuspectFindings, page: AuditPage) -> Answer:
    if page.learning.all_failed:
        return page.cannot_tell(QUESTION, _slips(found, page))
    detail = f"The models that check labels learn too little to judge one. {_slips(found, page)}"
    return Answer(QUESTION, CANNOT_TELL, detail.strip(), "suspects")


def answer(found: SuspectFindings, page: AuditPage) -> Answer:
    suspects, sheet, pairs = found.suspects, page.sheet_names["review"], page.evidence.table("suspect_pairs")
    first = count(min(suspects.strong, FIRST_REVIEW), "suspect" if page.data.ties else "row")
    headline = f"Start with the top {first} of {sheet}." if suspects.strong else "No label is clearly wrong."
    if found.reviewed and not _slips(found, page):
        if found.reviewed.pays is False:
            headline = "Few are left to find."
        elif found.reviewed.wrong and not suspects.strong:
            headline = f"Read on in {sheet}." if suspects.disputed else "The models doubt no further label."
    if found.unlearned and not headline.startswith("Start"):
        headline = f"Cannot tell for {series(found.unlearned, 3)}. In the other classes, {headline.lower()}"
    detail = [
        _slips(found, page),
        _after_review(found.reviewed) if found.reviewed else "",
        f"The models would change {suspects.disputed:,} of {page.data.rows:,} labels, and give {suspects.strong:,} of "
        f"those less than a 10% chance. Many will be hard cases, not errors. {sheet} lists the most doubtful "
        "first, and so does the reading page, `corpuscope review`.",
    ]
    if len(page.about.classes) > 2 and suspects.disputed >= FEW_SUSPECTS:
        label, other, rows = pairs.iloc[0][["label", "other", "rows"]]
        if rows >= MAIN_PAIR * suspects.disputed:
            detail.append(f"{rows:,} lie between {label} and {other}: check how your guidelines tell those two apart.")
    if found.unlearned:
        detail.append(f"The models could not learn {listing(found.unlearned)}, so they do not judge those rows.")
    return Answer(QUESTION, headline, " ".join(filter(None, detail)), "suspects")


def report(found: SuspectFindings, page: AuditPage) -> Part:
    if not found.labels_judged or page.learning.all_failed:
        blocks = text("No model was fit to rank the labels, so the workbook lists only misspellings and disputes.")
        section = Section("suspects", "Suspect labels", blocks + page.files(page.sheet_names["review"]))
        return Part(answers=[_unjudged(found, page)], sections=[section])
    caption = "The score is the models' doubt about the present label, from 0 to 1."
    pairs = "The doubted labels by pair, in either direction. A large pair points to the guidelines more than to slips."
    blocks = text(
        "Open the workbook, pick the right label for each row that you read, and save a copy.",
        "Pass the copy to the next run with --corrections. Your data file is never changed.",
        "Correcting test labels on a model's advice flatters the score, so the next report also scores against the",
        "original labels.",
    )
    blocks += page.files(page.sheet_names["review"]) + page.table(
        "suspect_pairs", pairs, ["label", "other", "rows"], 10
    )
    blocks += page.table("suspects", caption, ["rank", "id", "text", "label", "suggested", "score"])
    return Part(
        answers=[answer(found, page)],
        sections=[Section("suspects", "Suspect labels", blocks)],
        methods="Labels were ranked for review by out-of-fold probabilities from their text and its surroundings, "
        "adjusted for how common each class is, and by conflicts between copies.",
        headlines={"Disputed labels": f"{found.suspects.disputed:,}"},
    )
