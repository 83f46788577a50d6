from collections.abc import Iterator

from corpuscope.audit import paper
from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.framework.voice import Voice
from corpuscope.audit.studies.split import Change, SplitFindings, Trust
from corpuscope.core.report.parts import Answer, Block, Claim, Part, Section, text
from corpuscope.core.report.words import count, series, share

QUESTION, TITLE = "Can I trust my score?", "Trust in the score"
# Either puts macro F1 on the card: its gap to weighted F1, or the share of the largest class.
NOTABLE_GAP, DOMINANT_SHARE = 0.1, 0.8


def _macro(score: Trust) -> str:
    interval = "" if score.macro_low is None else f" ({score.macro_low:.3f} to {score.macro_high:.3f})"
    return f"{score.macro_f1:.3f}{interval}"


def _guessing(score: Trust, page: AuditPage) -> str:
    return f"{page.about.kind.guess} scores {score.majority_f1:.3f}"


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
    score, voice = found.trust, page.voice
    return Part(
        standing=standing(voice.trust or score, voice) * voice.learned,
        answers=[answer(voice.trust or score, page), *([_changed(found.change)] if found.change else [])],
        sections=[Section("trust", TITLE, _evidence(score, page) + page.figures("fig3_split", "fig4_split_by_class"))],
        claims=[] if page.learning.main_failed else list(_claims(page)),
        methods=(
            f"Scores are support-weighted F1, averaged over the folds, and for {page.main} over "
            f"{count(score.seeds, 'training seed')}; 95% "
            "intervals come from a jackknife over the units of the split, or from the spread between folds if larger."
        ),
    )


def standing(score: Trust, voice: Voice) -> str:
    """Today's score, as every part of the report and the terminal give it."""
    interval = "" if score.low is None else f", and very likely between {score.low:.3f} and {score.high:.3f}"
    return f"Today's score is {score.f1:.3f} out of 1{interval}, as the weighted F1 of `{voice.model}`."


def answer(score: Trust, page: AuditPage) -> Answer:
    data, voice = page.data, page.voice
    if not voice.learned:
        return page.cannot_tell(QUESTION, f"F1 is {score.f1:.3f}. {_guessing(score, page)}.")
    if score.low is None or score.high is None:
        headline, detail = f"Not far: too few {page.about.unit} were tested for an interval.", []
    else:
        headline = f"To within about {max(score.high - score.f1, score.f1 - score.low):.2f}."
        detail = [f"It was measured on {page.about.unit} that the model had not seen, and the range is a 95% interval."]
    detail.append(f"{_guessing(score, page)}.")
    if (score.f1 if score.low is None else score.low) <= score.majority_f1:
        headline = "It is not clearly better than guessing."
    shares = page.evidence.table("labels").set_index("label").share
    if score.micro_f1 is not None or score.f1 - score.macro_f1 >= NOTABLE_GAP or shares.max() >= DOMINANT_SHARE:
        detail.append(
            f"It mostly measures the large classes: with every class counted alike (macro F1) it is {_macro(score)}."
        )
    if score.mean_absolute_error is not None:
        detail.append(f"On your scale, an answer is off by {score.mean_absolute_error:.2f} steps on average.")
    if voice.ceiling is not None:
        reached = (
            ", so the model is already as good as they agree, and more data cannot show a gain" * voice.is_at_ceiling
        )
        detail.append(f"One annotator scores {voice.ceiling:.3f} against the others{reached}.")
    if data.ties:
        detail.append(
            f"The annotators tied on {count(data.ties, 'text')} "
            f"({share(data.ties / (data.ties + data.rows))}). Each is "
            "tested against every one of its votes, so no model can get all of it right."
        )
    if score.f1_against_original is not None:
        detail.append(
            f"Against the labels before your {count(data.corrected, 'correction')}, F1 is "
            f"{score.f1_against_original:.3f}. "
            "Quote both: correcting test labels on a model's advice flatters the score."
        )
    return Answer(QUESTION, headline, " ".join(detail), voice.section("trust"))


def score_blocks(score: Trust, page: AuditPage) -> list[Block]:
    folds = f"The folds give {score.fold_low:.3f} to {score.fold_high:.3f}." * (len(page.about.fold_names) > 1)
    micro = "" if score.micro_f1 is None else f"Micro F1 is {score.micro_f1:.3f}."
    macro = f"macro F1, which counts every class alike, {_macro(score)}"
    return text(f"Weighted F1 is {score.score.in_words()}, and {macro}.", micro, folds, f"{_guessing(score, page)}.")


def _evidence(score: Trust, page: AuditPage) -> list[Block]:
    variance = "Split and seed variance cannot be told apart: that takes two folds, two seeds, and scores that vary."
    if score.variance:
        variance = (
            f"Of the variance between runs, {share(score.variance.split_share)} comes from the split, and the "
            "rest from the training seed."
        )
    detectable = ""
    if score.detectable_unrelated is not None and not page.learning.main_failed:
        detectable = (
            f"Two scores from separate studies of this size must differ by {score.detectable_unrelated:.3f} to be told "
            "apart (80% power, 5% level). A comparison on the same rows, as in this report, needs far less."
        )
    return score_blocks(score, page) + text(_folds_in_words(page), variance, detectable)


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
    rows = count(change.rows, "untouched row")
    detail = f"On the {rows} that both runs tested, the F1 of `{change.model}` changed by {change.gain.in_words('+')}."
    return Answer("Has the score changed since the earlier run?", verdict, detail, "trust")
