from math import ceil

from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.framework.trial import CHOSEN, Draw, Grid, Trial
from corpuscope.audit.studies.noise import trials as noise
from corpuscope.audit.studies.noise_confusion.trials import by_confusion
from corpuscope.audit.studies.size.trials import first_units, units_available

# The comparison has the fits on all the data. A forecast's back-test needs four points in the first half.
SHARES = (1 / 16, 1 / 8, 1 / 4, 1 / 2)
ERRORS = 0.15


def lay_out(grid: Grid) -> list[Trial]:
    steps = [("coarse_size", f"{share:g}") for share in SHARES] * ("forecast" in grid.studies)
    steps += [("coarse_noise", f"{ERRORS:g}")] * ({"suspects", "noise"} <= set(grid.studies))
    return [Trial(series, step, fold, model=CHOSEN) for series, step in steps for fold in grid.folds]


def on_a_share(corpus: Corpus, trial: Trial, seed: int) -> Draw | None:
    """With few documents, the steps stay apart by at least one."""
    available, place = units_available(corpus, corpus.groups), SHARES.index(float(trial.step))
    count = max(ceil(SHARES[place] * (fewest := min(map(len, available))) - 0.5), place + 1)
    return first_units(corpus, corpus.groups, available[trial.fold], count, trial, seed) if count < fewest else None


def with_errors(corpus: Corpus, trial: Trial, seed: int) -> Draw:
    """Between similar classes, as people make them, or for multi-label data labels that were missed."""
    return by_confusion(corpus, trial, seed) if corpus.membership is None else noise.missed(corpus, trial, seed)
