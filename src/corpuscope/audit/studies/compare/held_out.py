"""A model's score from the training side alone, for choosing one without a look at the user's test set."""

import numpy as np

from corpuscope import models
from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.framework.fitting import run_draw
from corpuscope.audit.framework.trial import Draw
from corpuscope.audit.stats.metrics import tally, weighted_f1
from corpuscope.plan.config import Config

PARTS = 5


def inner_score(corpus: Corpus, model: str, config: Config) -> float:
    """Weighted F1 on the dev rows, or without any on a fifth of the training documents."""
    random, rows = np.random.default_rng([config.seed, 4]), corpus.splitter.nth(0).train
    judged = np.isin(rows, corpus.splitter.validation)
    if not judged.any():
        judged = np.isin(corpus.groups[rows], random.permutation(np.unique(corpus.groups[rows]))[::PARTS])
    if judged.all():  # one document
        judged = np.arange(len(rows)) * PARTS < len(rows)
    if judged.all():
        return 0
    drawn = Draw(0, rows[~judged], corpus.labels[rows[~judged]], rows[judged])
    predicted = run_draw(corpus, drawn, models.load(model), config, random).predicted
    return float(weighted_f1(tally(corpus.for_models(corpus.labels[drawn.test]), predicted, corpus.classes)))
