"""The best of the compared models, trained for `corpuscope predict` on all rows but the user's test set."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from corpuscope import models
from corpuscope.audit.framework.study import Result, Study
from corpuscope.audit.framework.trial import Draw
from corpuscope.audit.studies import compare
from corpuscope.core.report.parts import Part, Section, text

if TYPE_CHECKING:
    from corpuscope.audit.framework.evidence import Evidence
    from corpuscope.audit.framework.page import AuditPage

FILE = "model.safetensors"


@dataclass(frozen=True)
class FinalFindings:
    final_model: str
    test_set_kept_out: bool = False


def analyse(evidence: Evidence) -> Result[FinalFindings]:
    from corpuscope.audit.data.corpus import Corpus
    from corpuscope.audit.framework.fitting import run_draw
    from corpuscope.audit.studies.compare import held_out
    from corpuscope.core.storage import store
    from corpuscope.models.trained import Description, model_bytes

    compared, about = evidence.found(compare.CompareFindings), evidence.about
    assert compared
    files = {file.stem: file for file in evidence.vectors_files}
    scores, has_test_set = [row.weighted_f1 for row in compared.comparison], len(about.fold_names) == 1
    if has_test_set and len(evidence.learners) > 1:
        scores = [
            held_out.inner_score(Corpus.load(evidence.corpus_file, files[one.encoder]), one.model, evidence.config)
            for one in evidence.learners
        ]
    # Of equals the first is taken, since `context` without documents is `combined`.
    learner, _ = max(zip(evidence.learners, scores, strict=False), key=lambda pair: pair[1])
    vectors = files[learner.encoder]
    corpus, encoder = Corpus.load(evidence.corpus_file, vectors), store.read_table(vectors, [])[1]
    rows = corpus.splitter.nth(0).train if has_test_set else corpus.labelled_rows
    random = np.random.default_rng([evidence.config.seed, 3])
    fit = run_draw(
        corpus, Draw(0, rows, corpus.labels[rows], rows[:0]), models.load(learner.model), evidence.config, random
    ).fit
    shape = (about.classes, about.multi_label, about.documents > 0)
    description = Description(learner.model, *shape, encoder["name"], encoder["identity"], corpus.vectors.shape[1])
    return Result(FinalFindings(learner.shown, has_test_set), files={FILE: model_bytes(description, fit.parameters)})


def report(found: FinalFindings, page: AuditPage) -> Part:
    blocks = text(
        f"The model {found.final_model} was chosen and trained again without your test set."
        if found.test_set_kept_out
        else f"The model {found.final_model} scored highest of those trained here, and was trained again on all rows.",
        "To label new files with it, run in this report's folder:",
        f"corpuscope predict {page.path()} FILE --out predicted.csv",
    )
    if page.learning.all_failed:
        blocks = text(
            f"The saved model ({found.final_model}) learned nothing to rely on. Do not label new files with it."
        )
    return Part(sections=[Section("models", compare.TITLE, blocks)])


STUDY = Study(
    findings=FinalFindings,
    analyse=analyse,
    report=report,
    place=46,
    files=(FILE,),
    reads=("compared vectors",),
    after=("compare",),
    trains=True,
    memory_mb=(600, 10),
    minutes=(5, 0.4),
)
