import numpy as np
import pandas as pd

from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.fitting import run_draw
from corpuscope.audit.framework.study import Result
from corpuscope.audit.framework.trial import Draw
from corpuscope.audit.stats import metrics
from corpuscope.audit.stats.trust import Tested, estimate
from corpuscope.audit.studies.sources import SourceFindings, SourceRow
from corpuscope.core.spelling import in_order

ALL = "all"


def _trained_on(evidence: Evidence, chosen: np.ndarray, pooled: Tested) -> tuple[Tested, np.ndarray]:
    """What the main model says of the test rows after learning from `chosen` rows, and in which folds it had any."""
    corpus, model = evidence.corpus, evidence.classifiers[0]
    predicted, trained = pooled.predicted.copy(), np.zeros(len(pooled.rows), bool)
    for fold, (train, test) in enumerate(corpus.splitter.split()):
        if len(train := train[chosen[train]]):
            random = np.random.default_rng([evidence.seed, 2, fold])
            outcome = run_draw(corpus, Draw(0, train, corpus.labels[train], test), model, random)
            predicted[0, pooled.folds == fold], trained[pooled.folds == fold] = outcome.predicted, True
    return Tested(pooled.rows, pooled.folds, predicted), trained


def analyse(evidence: Evidence) -> Result[SourceFindings]:
    source, truth, groups = evidence.rows.source.to_numpy(), evidence.truth, evidence.corpus.groups
    pooled, classes = (
        Tested.by([fit for fit in evidence.fits if fit.seed == evidence.seed]),
        len(evidence.about.classes),
    )
    # F1 is undefined for a source whose test rows have no label.
    labelled = np.unique(source[pooled.rows][metrics.marks(truth, classes)[pooled.rows].any(axis=1)])
    tests = {name: source[pooled.rows] == name for name in in_order(labelled)}
    everything = f"{ALL} sources" if ALL in source else ALL
    fits = {everything: (pooled, np.ones(len(pooled.rows), bool))}
    fits |= {name: _trained_on(evidence, source == name, pooled) for name in in_order(set(source))}
    cells = [
        (train, test, np.nanmean(tested.only(kept).scores(truth, classes)) if kept.any() else np.nan)
        for train, (tested, trained) in fits.items()
        for test, kept in ((test, own & trained) for test, own in tests.items())
    ]
    rows = []
    for name, own in tests.items():
        alone, kept = fits[name][0], own & fits[name][1]
        gain = estimate(pooled.only(kept), truth, groups, classes, against=alone.only(kept)) if kept.any() else None
        rows.append(SourceRow(name, own.sum(), estimate(pooled.only(own), truth, groups, classes), gain))
    return Result(SourceFindings(rows), {"sources": pd.DataFrame(cells, columns=["train", "test", "weighted_f1"])})
