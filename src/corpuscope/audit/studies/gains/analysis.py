from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.study import Result
from corpuscope.audit.stats import metrics
from corpuscope.audit.stats.trust import Estimate
from corpuscope.audit.studies import compare, forecast, noise, suspects
from corpuscope.audit.studies.gains import GainFindings, Step
from corpuscope.audit.studies.learning import learning_of


def _documents(evidence: Evidence) -> Iterator[Step]:
    if not (found := evidence.found(forecast.ForecastFindings)):
        return
    outlook, unit = found.forecast, evidence.about.unit
    if outlook.trusted and (doubled := outlook.doubled) and (now := outlook.now) is not None:
        yield Step("documents", f"Twice the {unit}", Estimate(doubled.f1 - now, doubled.low - now, doubled.high - now))
    elif last := outlook.last_doubling:
        yield Step("documents", f"The last doubling of the {unit}", Estimate(last.gain, last.gain_low, last.gain_high))


def _model(evidence: Evidence) -> Iterator[Step]:
    if (found := evidence.found(compare.CompareFindings)) and (best := found.best_other):
        yield Step("model", f"The best other model ({best.model})", best.gain)


def _labels(evidence: Evidence) -> Iterator[Step]:
    doubted, noisy = evidence.found(suspects.SuspectFindings), evidence.found(noise.NoiseFindings)
    exhausted = doubted and doubted.reviewed and doubted.reviewed.pays is False
    if doubted and doubted.labels_judged and not exhausted and noisy and noisy.noise_level:
        labels = max(1, metrics.marks(evidence.labelled.truth, len(evidence.about.classes)).sum())
        shares = doubted.suspects.strong / labels, doubted.suspects.disputed / labels
        yield Step(
            "labels",
            "Correcting the doubtful labels",
            cost_of_errors(evidence.table("overall"), list(noisy.curves), *shares),
        )


def cost_of_errors(overall: pd.DataFrame, series: list[str], likely: float, most: float) -> Estimate:
    """The F1 lost with the `likely` share of wrong labels, read off the noise curves, which start at no errors.

    The interval runs from the mildest kind of error at that share to the worst kind at the share `most`.
    """

    def lost(name: str, share: float) -> np.ndarray:
        curves = overall[overall.study == name].pivot_table("weighted_f1", "x", "fold")
        return np.array([curve.iloc[0] - np.interp(share, curve.index, curve) for _, curve in curves.items()])

    def reach(by_fold: np.ndarray) -> float:
        return stdtrit(len(by_fold) - 1, 0.95) * by_fold.std(ddof=1) / np.sqrt(len(by_fold)) if len(by_fold) > 1 else 0

    losses = [lost(name, share) for share in (likely, most) for name in series]
    low, high = min(loss.mean() - reach(loss) for loss in losses), max(loss.mean() + reach(loss) for loss in losses)
    low = low if len(losses[0]) > 1 else min(low, 0)  # one split cannot tell a small loss from chance
    return Estimate(float(np.mean(losses[: len(series)])), low, high)


def analyse(evidence: Evidence) -> Result[GainFindings]:
    if (learning := learning_of(evidence)).main_failed:  # the other two gains are the main model's
        return Result(GainFindings([] if learning.all_failed else list(_model(evidence))))
    return Result(GainFindings([*_documents(evidence), *_model(evidence), *_labels(evidence)]))
