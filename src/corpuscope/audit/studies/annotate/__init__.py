"""Which of the unlabelled sentences and documents to annotate next."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from corpuscope.audit.framework.study import Result, Study
from corpuscope.audit.studies import classes
from corpuscope.audit.studies.learning import learning_of
from corpuscope.core.report.parts import Part, Section

if TYPE_CHECKING:
    from corpuscope.audit.framework.evidence import Evidence
    from corpuscope.audit.framework.page import AuditPage

SENTENCE_COLUMNS = ["rank", "id", "document", "text", "predicted", "uncertainty"]
DOCUMENT_COLUMNS = ["rank", "document", "sentences", "uncertainty"]


@dataclass(frozen=True)
class AnnotateFindings:
    """Its two tables say it all."""


def analyse(evidence: Evidence) -> Result[AnnotateFindings]:
    import pandas as pd

    from corpuscope.core.storage import store

    sentences, documents = pd.DataFrame(columns=SENTENCE_COLUMNS), pd.DataFrame(columns=DOCUMENT_COLUMNS)
    texts, vectors = evidence.pool_files
    if len(pool := store.read_frame(texts)[0]):
        from corpuscope.audit.studies.annotate.selection import rank_pool

        labels, seed = evidence.about.classes, evidence.config.seed
        sentences, documents = rank_pool(evidence.labelled.corpus, labels, pool, store.read_vectors(vectors)[0], seed)
    if learning_of(evidence).all_failed:  # the reading page would offer these as suggestions
        sentences = sentences.assign(predicted="")
    tables = {"annotate_sentences": sentences[SENTENCE_COLUMNS], "annotate_documents": documents[DOCUMENT_COLUMNS]}
    return Result(AnnotateFindings(), tables)


def report(found: AnnotateFindings, page: AuditPage) -> Part:
    sentences = "Unlabelled sentences to annotate next: those that the model is least sure of."
    documents = (
        "Unlabelled documents, in a random order. Choosing whole documents by uncertainty did not reliably beat that."
    )
    blocks = page.table("annotate_sentences", sentences, most=30) + page.table("annotate_documents", documents, most=30)
    ranked = f"The {page.data.pool:,} unlabelled texts are ranked for annotation."
    return Part(
        sections=[Section("classes", "The classes", blocks)],
        cautions={classes.QUESTION: ranked} if page.data.pool else {},
    )


STUDY = Study(
    findings=AnnotateFindings,
    analyse=analyse,
    report=report,
    place=32,
    rests_on_main_model=True,
    tables=("annotate_sentences", "annotate_documents"),
    settings=("seed",),
    reads=("vectors", "pool"),
    after=("learning",),
    memory_mb=(500, 4),
)
