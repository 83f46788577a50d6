from dataclasses import replace

import numpy as np

from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.fitting import run_draw
from corpuscope.audit.framework.study import Result
from corpuscope.audit.framework.trial import Draw
from corpuscope.audit.studies import choice, compare
from corpuscope.audit.studies.final_model import FILE, FinalFindings
from corpuscope.audit.studies.learning import learning_of
from corpuscope.core.storage import store
from corpuscope.models import MODELS, novelty
from corpuscope.models.base import Parameters
from corpuscope.models.trained import ALONE, Description, Scored, model_bytes


def analyse(evidence: Evidence) -> Result[FinalFindings]:
    chosen, compared, about = (
        evidence.found(choice.ChoiceFindings),
        evidence.found(compare.CompareFindings),
        evidence.about,
    )
    assert chosen and compared
    number, alone = chosen.choice.learner, chosen.choice.without_documents
    learner, has_test_set = evidence.learners[number], len(about.fold_names) == 1
    corpus, encoder = evidence.corpus_for(learner), store.read_table(evidence.vectors_of(learner), [])[1]
    rows = corpus.splitter.nth(0).train if has_test_set else corpus.labelled_rows

    def trained(number: int) -> Parameters:
        random = np.random.default_rng([evidence.seed, 3])
        return run_draw(
            corpus, Draw(0, rows, corpus.labels[rows], rows[:0]), evidence.classifiers[number], random
        ).fit.parameters

    def scored(number: int) -> Scored:
        row = next(row for row in compared.comparison if row.model == evidence.learners[number].shown)
        return Scored(evidence.learners[number].model, row.weighted_f1, row.low, row.high)

    parameters = trained(number) | novelty.learn([corpus.texts[row] for row in rows.tolist()], corpus.groups[rows])
    if alone != number and scored(alone).model != "combined":  # which `context` holds anyway
        parameters |= {ALONE + name: values for name, values in trained(alone).items()}
    shape = (about.classes, about.multi_label, about.documents > 0)
    description = replace(
        Description(learner.model, *shape, encoder["name"], encoder["identity"], corpus.vectors.shape[1]),
        score=None if learning_of(evidence).all_failed else scored(number),
        alone=scored(alone) if alone != number else None,
        estimators=[other.shown for other in evidence.learners if other.model not in MODELS],
        splitter=about.splitter,
    )
    return Result(FinalFindings(learner.shown, has_test_set), files={FILE: model_bytes(description, parameters)})
