"""The paper's measure of how distinct a class is: the labels of its sentences' nearest neighbours."""

from dataclasses import dataclass

from corpuscope.audit.framework.study import Study


@dataclass(frozen=True)
class HomogeneityFindings:
    """Each class's homogeneity is in the table of classes."""


STUDY = Study(
    findings=HomogeneityFindings,
    place=31,
    tables=("homogeneity",),
    settings="homogeneity",
    reads=("vectors",),
    memory_mb=(600, 4),
)
