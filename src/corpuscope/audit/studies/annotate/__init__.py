"""Which of the unlabelled sentences and documents to annotate next."""

from dataclasses import dataclass

from corpuscope.audit.framework.study import Study


@dataclass(frozen=True)
class AnnotateFindings:
    """Its two tables say it all."""


STUDY = Study(
    findings=AnnotateFindings,
    place=32,
    tables=("annotate_sentences", "annotate_documents"),
    reads=("vectors", "pool"),
    after=("learning",),
    memory_mb=(500, 4),
)
