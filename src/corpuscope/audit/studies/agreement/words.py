from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.studies.agreement import AgreementFindings, Annotators
from corpuscope.core.report.blocks import table
from corpuscope.core.report.parts import Answer, Part, Section
from corpuscope.core.report.words import count

QUESTION = "Do my annotators agree?"
RELIABLE, TENTATIVE = 0.8, 0.667  # Krippendorff's own limits for alpha
MAIN_PAIR, FEW_DISPUTES = 0.5, 10  # one pair is the main finding from this share of at least this many disputes


def answer(team: Annotators, page: AuditPage) -> Answer:
    if team.alpha is None:
        return Answer(QUESTION, "It cannot be told.", "The texts with several votes all got the same one.", "agreement")
    value, pair = team.alpha.value, team.commonest_dispute
    verdict = "Yes" if value >= RELIABLE else "Only in part" if value >= TENTATIVE else "Not well enough"
    if (team.alpha.low or 0) < TENTATIVE and max(value, team.alpha.high or 0) >= RELIABLE:
        verdict = "Perhaps"
    headline = f"{verdict}: alpha is {team.alpha.in_words()}."
    detail = [f"Alpha is 0 by chance and 1 for full agreement; {RELIABLE} counts as reliable."]
    detail.append(f"They differ on {team.disputes:,} of {count(team.texts, 'text')}.")
    if (
        pair
        and team.disputes >= FEW_DISPUTES
        and pair.texts >= MAIN_PAIR * team.disputes
        and len(page.about.classes) > 2
    ):
        detail.insert(0, headline)
        headline = (
            f"Clarify {pair.label} against {pair.other} in your guidelines: that pair is behind {pair.texts:,} of "
            f"{team.disputes:,} disputes."
        )
    elif pair:
        detail.append(f"The commonest dispute is {pair.label} against {pair.other} ({pair.texts:,}).")
    if team.unsettled and "review" in page.sheet_names:
        detail.append(
            f"Settle {count(team.unsettled, 'open dispute')} with `corpuscope review`, or in "
            f"{page.sheet_names['review']}."
        )
    return Answer(QUESTION, headline, " ".join(detail), "agreement")


def report(found: AgreementFindings, page: AuditPage) -> Part:
    if not (team := found.team):
        return Part()
    alpha = page.evidence.table("agreement").replace({"label": {"": "All classes"}})
    differing = page.evidence.table("annotator_confusions").query("label != others")
    blocks = [
        *table(
            alpha,
            "Krippendorff's alpha, with 95% intervals." + " That of all classes is ordinal." * bool(page.about.scale),
            name="agreement",
            link=page.link("agreement.csv"),
        ),
        *page.table("disputed_pairs", "The pairs of labels behind the disputes."),
        *page.table("annotator_pairs", "Cohen's kappa for each pair of annotators, on the texts that both labelled."),
        *table(
            differing.sort_values("texts", ascending=False, kind="stable"),
            "Where one annotator chose a label and most of the others chose another.",
            name="annotator_confusions",
            link=page.link("annotator_confusions.csv"),
        ),
        *page.table(
            "disagreements", "The disputes, ties first.", ["id", "text", "votes", "suggested", "adjudicated"], 30
        ),
    ]
    rule = "a vote weighted by reliability (Dawid and Skene)" if page.data.vote == "weighted" else "the majority"
    people = f" by {count(team.annotators, 'annotator')}" if team.annotators else ""
    agreed = (
        f" Krippendorff's {'ordinal ' * bool(page.about.scale)}alpha was {team.alpha.in_words()}, with a "
        "95% interval by jackknife."
        if team.alpha
        else ""
    )
    return Part(
        answers=[answer(team, page)],
        sections=[Section("agreement", "The annotators", blocks)],
        methods=f"{count(team.texts, 'text')} had several labellings{people}, and took the label of {rule}.{agreed}",
        headlines={"Alpha": f"{team.alpha.value:.3f}"} if team.alpha else {},
    )
