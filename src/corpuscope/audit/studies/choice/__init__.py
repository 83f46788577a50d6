"""Which model does the user get? The best of ours in the comparison, or a simpler one that is as good."""

from dataclasses import dataclass

from corpuscope.audit.framework.study import Study


@dataclass(frozen=True)
class Choice:
    learner: int  # its place among the learners
    without_documents: int  # that of the best one that reads a text by itself


@dataclass(frozen=True)
class ChoiceFindings:
    choice: Choice


STUDY = Study(
    findings=ChoiceFindings,
    reads=("compared vectors",),
    fits_of=("split", "compare"),
    trains=True,
    memory_mb=(600, 10),
    minutes=(5, 0.4),
)
