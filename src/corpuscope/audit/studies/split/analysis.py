from dataclasses import replace
from itertools import combinations

import numpy as np

from corpuscope.audit.data.splits.own_split import folds_table
from corpuscope.audit.data.votes.ties import truth_of
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.study import Result
from corpuscope.audit.label_kind import label_kind
from corpuscope.audit.stats import metrics
from corpuscope.audit.stats.trust import Error, Tested, estimate, jackknife_error
from corpuscope.audit.studies.split import Change, SplitFindings, Trust, Variance
from corpuscope.core.storage.files import digest
from corpuscope.core.write.csv_table import csv_text


def analyse(evidence: Evidence) -> Result[SplitFindings]:
    rows, about, tested = evidence.rows, evidence.about, Tested.by(evidence.fits)
    score, folds = trust_in(tested, evidence), folds_table(rows, about, tested, evidence.learners[0].shown)
    split = digest(
        rows.assign(unit=folds.document.where(folds.document != "", folds.text_key))
        .groupby("unit")
        .fold.max()
        .to_dict()
    )
    found = SplitFindings(score, split[:8], _change(evidence, tested))
    return Result(found, sheets={"folds_csv": csv_text(folds).encode()})


def trust(tested: Tested, labels: np.ndarray, original: np.ndarray, groups: np.ndarray, classes: int) -> Trust:
    scores, macro = (tested.scores(labels, classes, measure) for measure in (metrics.weighted_f1, metrics.macro_f1))
    by_fold, bounds = scores.mean(axis=1), dict[str, float | None]()
    left_out = tested.left_out(labels, groups, classes)
    macro_left_out = tested.left_out(labels, groups, classes, metrics.macro_f1)
    if left_out is not None and macro_left_out is not None:
        error, macro_error = (
            Error.of(left_out.mean(axis=0), by_fold).unless_none(len(tested.rows)),
            Error.of(macro_left_out.mean(axis=0), macro.mean(1)).unless_none(len(tested.rows)),
        )
        twins = [jackknife_error(first - second) for first, second in combinations(left_out, 2)]
        bounds["low"], bounds["high"] = error.around(scores.mean())
        bounds["macro_low"], bounds["macro_high"] = macro_error.around(macro.mean())
        bounds["detectable_unrelated"] = np.sqrt(2) * error.detectable
        bounds["detectable_similar"] = Error(float(np.mean(twins)), left_out.shape[1] - 1).detectable if twins else None
    return Trust(
        f1=scores.mean(),
        fold_low=by_fold.min(),
        fold_high=by_fold.max(),
        seeds=len(tested.predicted),
        variance=variance_shares(scores),
        macro_f1=macro.mean(),
        majority_f1=label_kind(tested.multi_label).guessing_f1(labels[tested.rows]),
        f1_against_original=None if np.array_equal(labels, original) else tested.scores(original, classes).mean(),
        micro_f1=tested.scores(labels, classes, metrics.micro_f1).mean() if tested.multi_label else None,
        **bounds,
    )


def variance_shares(scores: np.ndarray) -> Variance | None:
    """One-way random-effects analysis of a (folds, seeds) table. It needs two of each."""
    if min(scores.shape) < 2:
        return None
    seed = scores.var(axis=1, ddof=1).mean()
    split = max(0.0, scores.mean(axis=1).var(ddof=1) - seed / scores.shape[1])
    return Variance(split / (split + seed), np.sqrt(split), np.sqrt(seed)) if split + seed >= 1e-12 else None


def trust_in(tested: Tested, evidence: Evidence) -> Trust:
    rows, about = evidence.rows, evidence.about
    found = trust(tested, evidence.truth, truth_of(rows, about, "original"), rows.group.to_numpy(), len(about.classes))
    errors = [about.distance(evidence.truth[tested.rows], said) for said in tested.predicted if about.scale]
    return replace(found, mean_absolute_error=float(np.mean(errors))) if errors else found


def _change(evidence: Evidence, tested: Tested) -> Change | None:
    """Both runs' first seeds, on the rows that have kept their label."""
    about, earlier = evidence.about, evidence.rows.earlier.to_numpy()[tested.rows]
    if not (kept := earlier != "").any() or about.earlier_model not in ("", evidence.learners[0].shown):
        return None
    now = Tested(tested.rows, tested.folds, tested.predicted[:1]).only(kept)
    before = Tested(now.rows, now.folds, about.kind.from_names(earlier[kept], about.classes)[None])
    arguments = evidence.truth, evidence.rows.group.to_numpy(), len(about.classes)
    gain = estimate(now, *arguments, against=before)
    return Change(len(now.rows), estimate(before, *arguments).value, gain, evidence.learners[0].shown)
