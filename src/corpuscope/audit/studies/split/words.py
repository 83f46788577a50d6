from collections.abc import Iterator

from corpuscope.audit import paper
from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.studies.split import Change, SplitFindings, Trust
from corpuscope.core.report.parts import Answer, Block, Claim, Part, Section, text
from corpuscope.core.report.words import count, series

QUESTION, TITLE = "Can I trust my score?", "Trust in the score"
# Either puts macro F1 on the card: its gap to weighted F1, or the share of the largest class.
NOTABLE_GAP, DOMINANT_SHARE = 0.1, 0.8


def _macro(score: Trust) -> str:
    interval = "" if score.macro_low is None else f" ({score.macro_low:.3f} to {score.macro_high:.3f})"
    return f"{score.macro_f1:.3f}{interval}"


def _guessing(score: Trust, page: AuditPage) -> str:
    return f"{page.about.kind.guess} scores {score.majority_f1:.3f}"


def _changed(change: Change) -> Answer:
    low, high = change.gain.low, change.gain.high
    verdict = (
        "It cannot be told."
        if low is None or high is None
        else "It rose."
        if low > 0
        else "It fell."
        if high < 0
        else "Not clearly."
    )
    detail = (
        f"On the {count(change.rows, 'row')} that both runs tested in the same folds, F1 went from {change.before:.3f} "
        f"to {change.before + change.gain.value:.3f}: a paired change of {change.gain.in_words('+')}."
    )
    return Answer("Has the score changed since the earlier run?", verdict, detail, "trust")


def answer(score: Trust, page: AuditPage) -> Answer:
    data = page.data
    if page.learning.main_failed:
        return page.cannot_tell(QUESTION, f"F1 is {score.f1:.3f}. {_guessing(score, page)}.")
    if score.low is None:
        headline = f"F1 is {score.f1:.3f}, from too few {page.about.unit} for an interval."
        detail = [f"Single splits gave {score.fold_low:.3f} to {score.fold_high:.3f}."] * (
            len(page.about.fold_names) > 1
        )
    else:
        headline = f"F1 is {score.f1:.3f}, and very likely between {score.low:.3f} and {score.high:.3f}."
        gap = score.detectable_unrelated or 1
        apart = f"Two unrelated models must differ by {gap:.3f} to be told apart."
        detail = ["That is a 95% interval.", apart if gap < 1 else "Use more folds to narrow it."]
    shares = page.evidence.table("labels").set_index("label").share
    if score.micro_f1 is not None:
        detail.append(
            f"Micro F1 is {score.micro_f1:.3f}, and macro F1, which counts every label alike, {_macro(score)}."
        )
    elif score.f1 - score.macro_f1 >= NOTABLE_GAP or shares.max() >= DOMINANT_SHARE:
        if score.f1 - score.macro_f1 >= NOTABLE_GAP:
            headline += f" With every class counted alike it is {score.macro_f1:.3f}."
        detail.append(
            f"This weighted F1 mostly measures the large classes: {shares.max():.0%} of the rows are "
            f"{shares.idxmax()}. Macro F1, which counts every class alike, is {_macro(score)}."
        )
    if (score.f1 if score.low is None else score.low) <= score.majority_f1:
        detail.append(f"{_guessing(score, page)}, which is not clearly worse.")
        if score.f1 - score.majority_f1 < NOTABLE_GAP:  # else the interval is wide, and the headline shows that
            headline = f"Not clearly better than guessing: {headline}"
    if data.ties:
        detail.append(
            f"The annotators tied on {count(data.ties, 'text')} ({data.ties / (data.ties + data.rows):.0%}). Each is "
            "tested against every one of its votes, so no model can get all of it right."
        )
    if score.f1_against_original is not None:
        before = f"Against the labels before your {count(data.corrected, 'correction')}"
        headline += f" {before}, F1 is {score.f1_against_original:.3f}."
        detail.append("Quote both: correcting test labels on a model's advice flatters the score.")
    return Answer(QUESTION, headline, " ".join(detail), "trust")


def _evidence(score: Trust, page: AuditPage) -> list[Block]:
    variance = "Split and seed variance cannot be told apart: that takes two folds, two seeds, and scores that vary."
    if score.variance:
        variance = (
            f"Of the variance between runs, {score.variance.split_share:.0%} comes from the split and "
            f"{1 - score.variance.split_share:.0%} from the training seed."
        )
    detectable = ""
    if score.detectable_unrelated is not None and not page.learning.main_failed:
        twins = f", and {score.detectable_similar:.3f} between near twins" if score.detectable_similar else ""
        detectable = (
            "The smallest difference that this data can detect (80% power, 5% level) is "
            f"{score.detectable_unrelated:.3f} between models that err independently{twins}."
        )
    return text(
        f"Weighted F1 is {score.f1:.3f}, and macro F1, which counts every class alike, {_macro(score)}.",
        _folds_in_words(page),
        f"{_guessing(score, page)}.",
        variance,
        detectable,
    )


def _across_folds(page: AuditPage) -> Iterator[str]:
    overall = page.evidence.table("overall")
    for kind in ("weighted", "macro"):
        by_fold = overall[overall.study == "split"].groupby("fold")[f"{kind}_f1"].mean()
        yield f"{by_fold.min():.3f} to {by_fold.max():.3f}"


def _folds_in_words(page: AuditPage) -> str:
    if len(page.about.fold_names) == 1:
        return ""
    return "Over the folds, weighted F1 runs from {}, and macro F1 from {}.".format(*_across_folds(page))


def _claims(page: AuditPage) -> Iterator[Claim]:
    if not (studied := paper.studied(page.evidence.table("labels"))) or len(page.about.fold_names) == 1:
        return
    if studied == "bva":
        yield (
            f"Five splits give {min(paper.BVA_SPLITS_MACRO_F1):.3f} to {max(paper.BVA_SPLITS_MACRO_F1):.3f}, read off "
            "the authors' plot. That is macro F1, though the plot calls it weighted.",
            _folds_in_words(page),
        )
    (steady, varying), scores = paper.STEADY_AND_VARYING[studied], page.evidence.table("scores")
    by_class = scores[scores.study == "split"].pivot_table("f1", "label", "fold")
    ranges = {name: f"{row.min():.2f} to {row.max():.2f}" for name, row in by_class.iterrows()}
    others = f", and little for {series(steady)}" if steady else ""
    yield (
        f"F1 varies widely between folds for {series(varying)}{others}.",
        f"F1 from the worst fold to the best: {paper.for_each(varying + steady, ranges)}.",
    )


def report(found: SplitFindings, page: AuditPage) -> Part:
    score = found.trust
    return Part(
        answers=[answer(score, page), *([_changed(found.change)] if found.change else [])],
        sections=[Section("trust", TITLE, _evidence(score, page) + page.figures("fig3_split", "fig4_split_by_class"))],
        claims=[] if page.learning.main_failed else list(_claims(page)),
        methods=(
            f"Scores are support-weighted F1, averaged over the folds and {count(score.seeds, 'training seed')}; 95% "
            "intervals come from a jackknife over the units of the split, or from the spread between folds if larger."
        ),
    )
