from collections.abc import Callable

import numpy as np

from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.fitting import run_draw
from corpuscope.audit.framework.study import Result
from corpuscope.audit.framework.trial import Draw
from corpuscope.audit.stats.metrics import tally, weighted_f1
from corpuscope.audit.stats.trust import estimate
from corpuscope.audit.studies.choice import Choice, ChoiceFindings
from corpuscope.models import MODELS
from corpuscope.models.classifier import Classifier

SMALL_LEAD = 0.02  # a larger one counts even where the test is too small to be sure of it


def analyse(evidence: Evidence) -> Result[ChoiceFindings]:
    learners, arguments = (
        evidence.learners,
        (evidence.truth, evidence.rows.group.to_numpy(), len(evidence.about.classes)),
    )
    ours = [number for number, learner in enumerate(learners) if learner.model in MODELS]
    tested = {number: evidence.tested_by(learners[number]) for number in ours}
    has_test_set = len(evidence.about.fold_names) == 1 and len(ours) > 1
    scores = {
        number: inner_score(evidence.corpus_for(learners[number]), evidence.classifiers[number], evidence.seed)
        if has_test_set
        else estimate(tested[number], *arguments).value
        for number in ours
    }

    def is_as_good(number: int, best: int) -> bool:
        if has_test_set or (lead := estimate(tested[best], *arguments, against=tested[number])).low is None:
            return scores[number] >= scores[best]
        return lead.low <= 0 and lead.value < SMALL_LEAD

    def chosen(among: list[int]) -> int:
        return simplest(among, scores, lambda number: MODELS[learners[number].model].complexity, is_as_good)

    first = chosen(ours)
    alone = [
        n
        for n in ours
        if not MODELS[learners[n].model].reads_documents and learners[n].encoder == learners[first].encoder
    ]
    return Result(ChoiceFindings(Choice(first, first if first in alone or not alone else chosen(alone))))


def simplest(
    among: list[int], scores: dict[int, float], complexity: Callable[[int], int], is_as_good: Callable[[int, int], bool]
) -> int:
    best = max(among, key=scores.__getitem__)
    return min((number for number in among if is_as_good(number, best)), key=lambda n: (complexity(n), -scores[n]))


PARTS = 5


def inner_score(corpus: Corpus, model: Classifier, seed: int) -> float:
    """Weighted F1 on the dev rows, or without any on a fifth of the training documents."""
    random, rows = np.random.default_rng([seed, 4]), corpus.splitter.nth(0).train
    judged = np.isin(rows, corpus.splitter.validation)
    if not judged.any():
        judged = np.isin(corpus.groups[rows], random.permutation(np.unique(corpus.groups[rows]))[::PARTS])
    if judged.all():  # one document
        judged = np.arange(len(rows)) * PARTS < len(rows)
    if judged.all():
        return 0
    drawn = Draw(0, rows[~judged], corpus.labels[rows[~judged]], rows[judged])
    predicted = run_draw(corpus, drawn, model, random).predicted
    return float(weighted_f1(tally(corpus.for_models(corpus.labels[drawn.test]), predicted, corpus.classes)))
