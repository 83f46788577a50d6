from collections.abc import Iterator

from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.label_kind import OneLabel
from corpuscope.audit.studies import noise, split
from corpuscope.audit.studies.classes import LATEX, ClassFindings, ClassRow
from corpuscope.audit.studies.classes.verdicts import COLLECT, ENOUGH, OTHER_MODEL, RESPELL, REVIEW, UNKNOWN
from corpuscope.core.files.limits import MAX_CLASSES
from corpuscope.core.report.parts import Answer, Block, Claim, Part, Section
from corpuscope.core.report.words import series

QUESTION = "Which classes need work?"
ADVICE = {
    RESPELL: "Correct the spelling of",
    COLLECT: "Collect more of",
    OTHER_MODEL: "Another model does better on",
    REVIEW: "Review the definition of",
    ENOUGH: "Enough data for",
    UNKNOWN: "No verdict yet for",
}
SHOWN = [
    "label",
    "verdict",
    "support",
    "f1",
    "best_model",
    "best_f1",
    "confused_with",
    "homogeneity",
    "homogeneity_other_documents",
]
SHOWN += ["gain", "gain_low", "gain_high", "split_sd", "noise_drop"]


def _advice(rows: list[ClassRow]) -> list[str]:
    named = {verdict: [row.label for row in rows if row.verdict == verdict] for verdict in ADVICE}
    return [f"{ADVICE[verdict]} {series(labels, 3)}." for verdict, labels in named.items() if labels]


def answer(scored: list[ClassRow], kind: OneLabel, section: str = "classes") -> Answer:
    rows = sorted(scored, key=lambda row: row.f1 or 0)
    first, *others = _advice(rows)
    weakest = next((row for row in rows if row.verdict != RESPELL), rows[0])
    spread = "" if weakest.split_sd is None else f", ± {weakest.split_sd:.2f} between folds"
    confusion = f", most often {kind.mistake(weakest.confused_with)}" if weakest.confused_with else ""
    hardest = f"The hardest class is {weakest.label} (its own F1 is {weakest.f1:.2f}{spread}){confusion}."
    return Answer(QUESTION, first, " ".join([*others, hardest]), section)


def _claims(found: ClassFindings, page: AuditPage) -> Iterator[Claim]:
    varying = [row for row in found.classes if row.split_sd is not None]
    if varying and (whole := page.evidence.found(split.SplitFindings)):
        most = max(varying, key=lambda row: row.split_sd or 0)
        yield (
            "Scores vary between folds, and more so for single classes.",
            f"The folds give {whole.trust.fold_low:.3f} to {whole.trust.fold_high:.3f}. {most.label} varies most, "
            f"with a standard deviation of {most.split_sd:.3f}.",
        )
    if (correlation := found.correlations).homogeneity is not None:
        frequency = "undefined" if correlation.support is None else f"{correlation.support:.2f}"
        yield (
            "Homogeneous classes are easier to learn; frequency explains only part of it.",
            f"Rank correlation with class F1: {correlation.homogeneity:.2f} for homogeneity, "
            f"{frequency} for frequency.",
        )


def class_blocks(page: AuditPage, table: str) -> list[Block]:
    caption = (
        "Homogeneity is the share of similar sentences with the same label, also counted in other documents only. "
        "Gain is the F1 that twice the data should add, with its 90% interval. "
        "Split sd is the spread of F1 between folds."
    )
    if table == "classes":
        caption += " The best model is the best of the others for that class."
        if (noisy := page.evidence.found(noise.NoiseFindings)) and noisy.noise_level:
            caption += f" Noise drop is the F1 lost with {noisy.noise_level:.0%} of the labels {page.about.kind.noise}."
    shown = [name for name in SHOWN if name != "verdict" or table != "classes" or not page.voice.is_recommended]
    return page.table(table, caption, shown, MAX_CLASSES)


def report(found: ClassFindings, page: AuditPage) -> Part:
    voice, failed = page.voice, page.learning.main_failed
    scored = [row for row in voice.classes if row.f1 is not None]
    blocks = class_blocks(page, "classes") + page.files(LATEX) + page.figures("difficulty")
    answers = [answer(scored, page.about.kind, voice.section("classes"))] if scored else []
    if not voice.learned:
        advice = " ".join(_advice([row for row in scored if row.verdict != UNKNOWN]))
        answers = [page.cannot_tell(QUESTION, advice) for _ in answers]
    return Part(
        answers=answers,
        sections=[Section("classes", "The classes", blocks)],
        claims=[] if failed else list(_claims(found, page)),
        headlines={f"Class {row.label}": row.verdict for row in scored},
    )
