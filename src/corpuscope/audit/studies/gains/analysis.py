from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.study import Result
from corpuscope.audit.stats import metrics
from corpuscope.audit.stats.trust import Estimate
from corpuscope.audit.studies import baselines, compare, forecast, noise, split, suspects
from corpuscope.audit.studies.gains import GainFindings, Step
from corpuscope.audit.studies.learning import learning_of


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


def _documents(evidence: Evidence) -> Iterator[Step]:
    if not (found := evidence.found(forecast.ForecastFindings)):
        return
    outlook, unit, rows = found.forecast, evidence.about.unit, len(evidence.rows)
    if outlook.trusted and outlook.gain:
        yield Step("documents", f"Twice the {unit}", outlook.gain, rows)
    elif last := outlook.last_doubling:
        yield Step(
            "documents",
            f"The last doubling of the {unit}",
            Estimate(last.gain, last.gain_low, last.gain_high),
            rows,
            is_past=True,
        )


def _labels(evidence: Evidence, series: list[str]) -> Iterator[Step]:
    doubted = evidence.found(suspects.SuspectFindings)
    exhausted = doubted and doubted.reviewed and doubted.reviewed.pays is False
    if doubted and doubted.labels_judged and doubted.suspects.strong and not exhausted and series:
        labels = max(1, metrics.marks(evidence.labelled.truth, len(evidence.about.classes)).sum())
        gain = cost_of_errors(
            evidence.table("overall"), series, doubted.suspects.strong / labels, doubted.suspects.disputed / labels
        )
        yield Step("labels", "Correcting the doubtful labels", gain, doubted.suspects.strong)


def _model(rivals: Mapping[str, Estimate]) -> list[Step]:
    best = sorted(rivals, key=lambda name: -rivals[name].value)[:1]
    return [Step("model", f"The best other model ({name})", rivals[name], model=name) for name in best]


def steps_from(
    evidence: Evidence, trust: split.Trust, rivals: Mapping[str, Estimate], noise_series: list[str]
) -> list[Step]:
    """`rivals` holds other models' leads. Where the model agrees with people as well as they do, more data can
    show no gain.
    """
    limits = evidence.found(baselines.BaselineFindings)
    at_ceiling = limits and limits.baselines.annotator is not None and trust.f1 >= limits.baselines.annotator
    return [*(() if at_ceiling else _documents(evidence)), *_model(rivals), *_labels(evidence, noise_series)]


def analyse(evidence: Evidence) -> Result[GainFindings]:
    compared, scored, noisy = (
        evidence.found(compare.CompareFindings),
        evidence.found(split.SplitFindings),
        evidence.found(noise.NoiseFindings),
    )
    assert compared and scored
    rivals = {row.model: row.gain for row in compared.comparison[1:]}
    if (learning := learning_of(evidence)).main_failed:  # the other two gains are the main model's
        return Result(GainFindings([] if learning.all_failed else _model(rivals)))
    return Result(
        GainFindings(
            steps_from(evidence, scored.trust, rivals, list(noisy.curves) if noisy and noisy.noise_level else [])
        )
    )
