"""What changed since the previous run in this folder? Only the report says, so that a rerun equals a fresh run."""

from dataclasses import dataclass

from corpuscope.audit.framework.study import Study


@dataclass(frozen=True)
class ChangesFindings:
    """The study only keeps a snapshot for the next run."""


STUDY = Study(findings=ChangesFindings, kept=("snapshot",), fits_of=("split", "compare"), after=("suspects",))
