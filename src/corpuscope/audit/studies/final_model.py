"""The best of the compared models, trained on all rows for `corpuscope predict`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from corpuscope.audit import models
from corpuscope.audit.studies import compare
from corpuscope.audit.study import Result, Study
from corpuscope.audit.trial import Draw
from corpuscope.report.parts import Part, Section, text

if TYPE_CHECKING:
    from corpuscope.audit.evidence import Evidence
    from corpuscope.report.audit_page import AuditPage

FILE = "model.safetensors"


@dataclass(frozen=True)
class FinalFindings:
    final_model: str


def analyse(evidence: Evidence) -> Result[FinalFindings]:
    from corpuscope.audit.corpus import Corpus
    from corpuscope.audit.fitting import run_draw
    from corpuscope.audit.trained import Description, model_bytes
    from corpuscope.storage import store

    compared, about = evidence.found(compare.CompareFindings), evidence.about
    assert compared
    # Of equals the first is taken, since `context` without documents is `combined`.
    learner, _ = max(zip(evidence.learners, compared.comparison, strict=False), key=lambda pair: pair[1].weighted_f1)
    vectors = next(file for file in evidence.vectors_files if file.stem == learner.encoder)
    corpus, encoder = Corpus.load(evidence.corpus_file, vectors), store.read_table(vectors, [])[1]
    rows, random = corpus.labelled_rows, np.random.default_rng([evidence.config.seed, 3])
    fit = run_draw(
        corpus, Draw(0, rows, corpus.labels[rows], rows[:0]), models.load(learner.model), evidence.config, random
    ).fit
    shape = (about.classes, about.multi_label, about.documents > 0)
    description = Description(learner.model, *shape, encoder["name"], encoder["identity"], corpus.vectors.shape[1])
    return Result(FinalFindings(learner.shown), files={FILE: model_bytes(description, fit.parameters)})


def report(found: FinalFindings, page: AuditPage) -> Part:
    blocks = text(
        f"The model {found.final_model} scored highest of those trained here, and was trained again on all rows.",
        "To label new files with it, run in this report's folder:",
        f"corpuscope predict {page.path()} FILE --out predicted.csv",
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
    minutes=(5, 0.1),
)
