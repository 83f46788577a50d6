import numpy as np

from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.fitting import run_draw
from corpuscope.audit.framework.study import Result
from corpuscope.audit.framework.trial import Draw
from corpuscope.audit.stats.metrics import tally, weighted_f1
from corpuscope.audit.studies import compare
from corpuscope.audit.studies.final_model import FILE, FinalFindings
from corpuscope.core.storage import store
from corpuscope.models.classifier import Classifier
from corpuscope.models.trained import Description, model_bytes

PARTS = 5


def analyse(evidence: Evidence) -> Result[FinalFindings]:
    compared, about = evidence.found(compare.CompareFindings), evidence.about
    assert compared
    files = {file.stem: file for file in evidence.vectors_files}
    scores, has_test_set = [row.weighted_f1 for row in compared.comparison], len(about.fold_names) == 1
    if has_test_set and len(evidence.learners) > 1:
        scores = [
            inner_score(Corpus.load(evidence.corpus_file, files[one.encoder]), model, evidence.seed)
            for one, model in zip(evidence.learners, evidence.classifiers, strict=True)
        ]
    # Of equals the first is taken, since `context` without documents is `combined`.
    learner, _ = max(zip(evidence.learners, scores, strict=False), key=lambda pair: pair[1])
    vectors = files[learner.encoder]
    corpus, encoder = Corpus.load(evidence.corpus_file, vectors), store.read_table(vectors, [])[1]
    rows = corpus.splitter.nth(0).train if has_test_set else corpus.labelled_rows
    random = np.random.default_rng([evidence.seed, 3])
    model = evidence.classifiers[evidence.learners.index(learner)]
    fit = run_draw(corpus, Draw(0, rows, corpus.labels[rows], rows[:0]), model, random).fit
    shape = (about.classes, about.multi_label, about.documents > 0)
    description = Description(learner.model, *shape, encoder["name"], encoder["identity"], corpus.vectors.shape[1])
    return Result(FinalFindings(learner.shown, has_test_set), files={FILE: model_bytes(description, fit.parameters)})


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
