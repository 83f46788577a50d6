import numpy as np

from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.framework.trial import Draw, Grid, Trial
from corpuscope.audit.studies.size.trials import grow, steps


def lay_out(grid: Grid) -> list[Trial]:
    return grid.curve("size_sentences", steps(grid.config.size.points))


def by_sentences(corpus: Corpus, trial: Trial, seed: int) -> Draw | None:
    return grow(corpus, np.arange(len(corpus.labels)), trial, seed)
